/** Draws any event log. site/timeline.py draws the same markup at build time. */

import { codeSpans, element } from "./dom.js";

/** @typedef {{seq: number, kind: string, actor: string, data: Record<string, any>}} LogEvent */

const SHORT = 200;
const LONGEST = 2000;
const SELF_EVIDENT = new Set(["task", "decision", "subject", "reason", "detail"]);
const USAGE = { input_tokens: "in", cached_tokens: "cached", output_tokens: "out" };
// The harness's own sentences. A backtick in anything that a model or a tool wrote stays as it is.
const PROSE = new Set(["effect", "verification", "harness"]);
const ROWS_PER_PAGE = 200;

/** @param {unknown} value */
const show = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {LogEvent} event */
const isBookkeeping = ({ kind, data }) =>
  (kind === "model_request" || kind === "model_reply") && !data.text;

/**
 * Joins the token counts, and drops a stop reason that the next row makes plain.
 * @param {LogEvent["data"]} data
 */
function shortenReply(data) {
  const facts = Object.entries(data).filter(
    ([key, value]) => !(key in USAGE) && !(key === "stop_reason" && value === "tool_use"),
  );
  const usage = Object.entries(USAGE)
    .filter(([key]) => data[key] != null)
    .map(([key, word]) => `${show(data[key])} ${word}`);
  return usage.length ? { ...Object.fromEntries(facts), tokens: usage.join(", ") } : data;
}

/** @param {LogEvent} event */
function describe({ kind, data }) {
  const text = show(data.text || "");
  if (kind === "tool_call" && "tool" in data)
    return text || `${data.tool} ${show(data.args ?? "")}`;
  if (kind === "tool_result" && "output" in data) return text || show(data.output) || "(no output)";
  const facts = Object.entries(kind === "model_reply" ? shortenReply(data) : data)
    .filter(([, value]) => value !== null && value !== "" && value !== false)
    .map(
      ([key, value]) =>
        (SELF_EVIDENT.has(key) ? "" : `${key.replaceAll("_", " ")}: `) + show(value),
    );
  return text || facts.join(" · ");
}

/** @param {LogEvent} event */
function label({ kind, data }) {
  if (kind === "message") return String(data.role ?? "message");
  return kind === "tool_result" && data.is_error ? "tool error" : kind.replaceAll("_", " ");
}

/**
 * @param {LogEvent} event
 * @param {boolean} marked
 * @param {boolean} severalActors
 */
function row(event, marked, severalActors) {
  const text = describe(event).slice(0, LONGEST);
  const kind = element("span", { class: "kind" }, label(event));
  if (marked) kind.append(" ", element("b", { class: "visually-hidden" }, "evidence"));
  const summary = text.length > SHORT && element("summary", {}, `${text.slice(0, SHORT)}…`);
  return element(
    "li",
    { "data-kind": event.kind, class: marked ? "marked" : isBookkeeping(event) ? "quiet" : null },
    element("span", { class: "seq" }, String(event.seq)),
    " ",
    kind,
    " ",
    severalActors && element("span", { class: "actor" }, event.actor),
    severalActors && " ",
    summary
      ? element("details", { class: "what" }, summary, `…${text.slice(SHORT)}`)
      : element("span", { class: "what" }, ...(PROSE.has(label(event)) ? codeSpans(text) : [text])),
  );
}

/** @param {HTMLElement} list */
const rowsOf = (list) => /** @type {HTMLElement[]} */ ([...list.children]);

/** @param {HTMLElement} row */
const bottomOf = (row) => row.offsetTop + row.offsetHeight;

/**
 * Scrolls to a whole row a little before `target`, or less before it if more evidence then fits.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} target
 */
export function openAt(list, target) {
  list.style.paddingBottom = "";
  const height = list.clientHeight;
  const furthest = list.scrollHeight - height;
  if (!(target instanceof HTMLElement) || furthest <= 0) return;
  const rows = rowsOf(list);
  const lastInReach = rows.findLast(
    (row) => row.matches(".marked") && bottomOf(row) <= target.offsetTop + height,
  );
  const wanted = Math.max(
    target.offsetTop - height / 3,
    bottomOf(target) - height,
    lastInReach ? bottomOf(lastInReach) - height : 0,
  );
  const least = Math.min(wanted, target.offsetTop, furthest);
  const top = least > 0 ? (rows.find((row) => row.offsetTop >= least)?.offsetTop ?? least) : 0;
  // At the end of the log, a list can scroll to a whole row only if it has room to spare.
  if (top > furthest) list.style.paddingBottom = `calc(var(--inset) + ${top - furthest}px)`;
  list.scrollTop = top;
}

/** Keeps a line under the list that counts the rows out of sight. @param {HTMLElement} list */
export function cueHiddenRows(list) {
  // A screen reader is given every row, so it has no use for the count.
  const cue = element("p", { class: "more", "aria-hidden": "true" });
  list.after(cue);
  function count() {
    const rows = rowsOf(list);
    const { scrollTop, clientHeight } = list;
    // Offsets are rounded to whole pixels.
    const above = rows.filter((row) => row.offsetTop < scrollTop - 2).length;
    const below = rows.filter((row) => bottomOf(row) > scrollTop + clientHeight + 2).length;
    const parts = [above && `↑ ${above} earlier`, below && `↓ ${below} later`].filter(Boolean);
    cue.textContent = parts.join(" · ");
  }
  list.addEventListener("scroll", count, { passive: true });
  list.addEventListener("toggle", count, { capture: true });
  new ResizeObserver(count).observe(list);
  return count;
}

/**
 * Replaces the container's contents with a timeline, scrolled to the first highlighted event.
 * A long log is shown a page at a time.
 * @param {Element} container
 * @param {LogEvent[]} events
 * @param {number[]} [highlight] the `seq` of each event to mark as evidence
 * @returns {{reveal: (seq: number) => void}}
 */
export function drawTimeline(container, events, highlight = []) {
  const marked = new Set(highlight);
  const severalActors = new Set(["world", ...events.map((event) => event.actor)]).size > 2;
  const list = element("ol", { tabindex: "0", "aria-label": "Events" });
  const earlier = element("button", { type: "button" }, "Earlier");
  const later = element("button", { type: "button" }, "Later");
  const range = element("span", { class: "muted", role: "status" });
  const pager = element("div", { class: "controls" }, earlier, later, range);
  let first = 0;

  /** @param {number} start */
  function showFrom(start) {
    if (start < 0 || (start > 0 && start >= events.length)) return;
    first = start;
    const shown = events.slice(first, first + ROWS_PER_PAGE);
    list.replaceChildren(...shown.map((event) => row(event, marked.has(event.seq), severalActors)));
    list.style.paddingBottom = "";
    list.scrollTop = 0;
    countHidden();
    range.textContent = `Events ${first + 1} to ${first + shown.length} of ${events.length}`;
    earlier.ariaDisabled = String(first === 0);
    later.ariaDisabled = String(first + ROWS_PER_PAGE >= events.length);
  }

  /** @param {number} seq */
  function reveal(seq) {
    const index = Math.max(
      0,
      events.findIndex((event) => event.seq === seq),
    );
    showFrom(index - (index % ROWS_PER_PAGE));
    openAt(list, list.children[index - first]);
  }

  earlier.addEventListener("click", () => showFrom(first - ROWS_PER_PAGE));
  later.addEventListener("click", () => showFrom(first + ROWS_PER_PAGE));
  const paged = events.length > ROWS_PER_PAGE;
  container.replaceChildren(element("div", { class: "timeline" }, list, paged && pager));
  const countHidden = cueHiddenRows(list);
  reveal(highlight[0] ?? 0);
  return { reveal };
}
