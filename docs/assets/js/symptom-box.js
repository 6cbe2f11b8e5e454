/**
 * The symptom box. What the reader types stays in the field: it is never submitted, stored or
 * written to the address, because a reload would send an address to the server.
 */

import { assetUrl, element, find, siteUrl } from "./dom.js";

const PAUSE_MILLISECONDS = 150;

const box = find(document, ".symptom-box");
const field = find(box, "textarea", HTMLTextAreaElement);
const results = find(box, "[data-results]");
const status = find(results, "[role=status]");
const list = find(results, "ol");
const nothingFits = find(results, ".nothing-fits");
const retry = find(results, "button");

/** @typedef {{title: string, route: string, routeName: string, tell: string}} Card */

/** @type {ReturnType<typeof load> | undefined} */
let loading;
let loaded = false;
let timer = 0;

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(assetUrl(`symptoms/${name}`));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

async function load() {
  const [{ createRanker }, model, cards] = await Promise.all([
    import("./symptoms/ranker.js"),
    fetchAsset("model.bin").then((response) => response.arrayBuffer()),
    /** @type {Promise<Record<string, Card>>} */
    (fetchAsset("cards.json").then((response) => response.json())),
  ]);
  const rank = await createRanker(model);
  loaded = true;
  return { rank, cards };
}

/** Resolves to nothing when the download fails, and lets the next call try again. */
function loadOnce() {
  loading ??= load();
  return loading.catch(() => {
    loading = undefined;
  });
}

/**
 * @param {string} id
 * @param {Card} card
 */
function candidate(id, { title, route, routeName, tell }) {
  return element(
    "li",
    { class: "card", "data-failure": id, "data-route": route },
    element("span", { class: "chip" }, routeName),
    element("a", { class: "card-title", href: siteUrl(`failures/${id}/`) }, title),
    element("p", {}, element("strong", {}, "It is this one if: "), tell),
  );
}

/**
 * @param {"ready" | "failed"} state
 * @param {string} message
 * @param {HTMLElement[]} [candidates]
 */
function show(state, message, candidates = []) {
  // Leaves an unchanged answer alone, so that it keeps focus and is not announced again.
  const ids = (/** @type {Element[]} */ items) =>
    items.map((item) => item.getAttribute("data-failure")).join();
  if (ids([...list.children]) !== ids(candidates)) list.replaceChildren(...candidates);
  if (status.textContent !== message) status.textContent = message;
  list.hidden = candidates.length === 0;
  nothingFits.hidden = state !== "ready" || candidates.length > 0 || !message;
  retry.hidden = state !== "failed";
  results.dataset.state = state;
}

async function answer() {
  if (!field.value.trim()) return show("ready", "");
  results.dataset.state = "loading";
  if (!loaded) status.textContent = "Loading…";
  const ready = await loadOnce();
  if (!field.value.trim()) return show("ready", "");
  if (!ready) return show("failed", "The box could not load its model. Check your connection.");
  const { rank, cards } = ready;
  const ids = rank(field.value).filter((id) => id in cards);
  if (ids.length === 0) return show("ready", "Nothing here fits.");
  const count = ids.length === 1 ? "1 failure may fit" : `${ids.length} failures may fit`;
  const message = `${count}. The closest is “${cards[ids[0]].title}”.`;
  show(
    "ready",
    message,
    ids.map((id) => candidate(id, cards[id])),
  );
}

function forgetLinkedQuery() {
  const address = new URL(location.href);
  if (address.searchParams.has("q")) {
    address.searchParams.delete("q");
    history.replaceState(history.state, "", address);
  }
}

function answerSoon() {
  forgetLinkedQuery();
  results.dataset.state = "loading";
  clearTimeout(timer);
  timer = setTimeout(answer, PAUSE_MILLISECONDS);
}

field.addEventListener("focus", loadOnce);
field.addEventListener("input", answerSoon);
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  answer().then(() => list.querySelector("a")?.focus());
});
retry.addEventListener("click", () => {
  field.focus();
  answer();
});
for (const example of box.querySelectorAll(".examples button")) {
  example.addEventListener("click", () => {
    field.value = example.textContent ?? "";
    forgetLinkedQuery();
    answer().then(() => list.firstElementChild?.scrollIntoView({ block: "nearest" }));
  });
}
// Going back to this page refills the field without an input event.
addEventListener("pageshow", () => setTimeout(answer));

const linked = new URLSearchParams(location.search).get("q");
if (linked !== null) field.value = linked;
answer();
