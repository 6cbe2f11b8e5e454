/** Full-text search over the site's sections. Loaded when the dialog first opens. */

import MiniSearch from "../vendor/minisearch/dist/es/index.js";
import { assetUrl, element, find, siteUrl } from "./dom.js";

/** @typedef {import("../vendor/minisearch/dist/es/index.js").SearchResult} Hit */

const MOST_RESULTS = 10;
const EXCERPT_LENGTH = 160;
const FILLER = new Set(
  "a an and are do does how i in is it my of on the to what when why".split(" "),
);

/** @type {Promise<MiniSearch> | undefined} */
let loading;

async function loadIndex() {
  const index = new MiniSearch({
    idField: "address",
    fields: ["page", "heading", "text"],
    storeFields: ["page", "heading", "text"],
    processTerm: (term) => (FILLER.has(term.toLowerCase()) ? null : term.toLowerCase()),
    searchOptions: { boost: { page: 4, heading: 2 }, prefix: true, fuzzy: 0.15 },
  });
  const response = await fetch(assetUrl("search-index.json"));
  await index.addAllAsync(await response.json(), { chunkSize: 100 });
  return index;
}

/**
 * Someone who asks for a page by its title wants its beginning.
 * @param {MiniSearch} index
 * @param {Hit} hit
 */
function openingIfTitleMatches(index, hit) {
  const inTitle = hit.terms.filter((term) => hit.match[term].includes("page"));
  if (inTitle.length < hit.queryTerms.length) return hit;
  const id = hit.id.replace(/#.*/, "");
  return { ...hit, ...index.getStoredFields(id), id, terms: [] };
}

/** @param {Hit} hit */
function resultRow({ id, page, heading, text, terms }) {
  const start = Math.max(0, text.toLowerCase().indexOf(terms[0] ?? "") - 40);
  let excerpt = text.slice(start, start + EXCERPT_LENGTH);
  if (start) excerpt = excerpt.replace(/^\S*\s/, "…");
  if (start + EXCERPT_LENGTH < text.length) excerpt = excerpt.replace(/\s\S*$/, "…");
  const link = element("a", { href: siteUrl(id) }, heading ? `${page}: ${heading}` : page);
  return element("li", {}, link, element("p", {}, excerpt));
}

/** @param {HTMLDialogElement} dialog */
export async function startSearch(dialog) {
  const input = find(dialog, "input", HTMLInputElement);
  const status = find(dialog, "[role=status]");
  const list = find(dialog, "ol");
  status.textContent = "Loading the index…";
  loading ??= loadIndex();
  const index = await loading;

  const answer = () => {
    const hits = index.search(input.value);
    const best = hits.filter((hit, at) => hits.findIndex(({ page }) => page === hit.page) === at);
    const shown = best.slice(0, MOST_RESULTS).map((hit) => openingIfTitleMatches(index, hit));
    list.replaceChildren(...shown.map(resultRow));
    const count = best.length === 1 ? "1 page matches." : `${best.length || "No"} pages match.`;
    status.textContent = input.value.trim() ? count : "";
  };
  input.oninput = answer;
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("a")?.click();
  };
  list.onclick = (event) => event.target instanceof HTMLAnchorElement && dialog.close();
  answer();
}
