/** Draws the doctor's report. Titles, links and remedies come from the page's list of checks. */

import { counted, figure } from "./doctor-plot.js";
import { codeSpans, element, find } from "./dom.js";

/**
 * @typedef {object} Report the command's JSON, and what trace/view.py adds
 * @property {number} version
 * @property {string} format
 * @property {Record<"tool_calls" | "tool_results" | "errors" | "compactions", number>} counts
 * @property {{failure: string, message: string, events: number[]}[]} findings
 * @property {string[]} notes
 * @property {Record<string, "held" | "violated" | "unknown">} checks
 * @property {string[]} files
 * @property {number} event_count
 * @property {string[]} reading_notes
 * @property {{failures: string[], message: string, events: number[]}[]} doubts
 * @property {{name: string, calls: number, guess: boolean | null}[]} tools
 * @property {import("./doctor-plot.js").Growth[]} growth
 */

const STATUS_WORDS = { held: "nothing found", violated: "found", unknown: "cannot tell" };

/** @param {HTMLElement} root @param {string} failure */
const checkRow = (root, failure) => find(root, `[data-check="${failure}"]`);

/** @param {HTMLElement} root @param {string} failure */
const failureLink = (root, failure) => find(checkRow(root, failure), "a").cloneNode(true);

/** @param {number[]} events @param {string} label */
const evidenceButton = (events, label) =>
  element(
    "button",
    { type: "button", "aria-pressed": "false", "data-evidence": events.join(",") },
    label,
  );

/** @param {HTMLElement} root @param {Report["findings"][number]} finding */
function findingCard(root, { failure, message, events }) {
  const { accent, routeName, remedy } = checkRow(root, failure).dataset;
  const label = events.length > 1 ? `its ${events.length} events, from` : "event";
  return element(
    "li",
    { class: "panel", "data-failure": failure, "data-route": accent },
    element("span", { class: "chip" }, routeName),
    element("h3", {}, failureLink(root, failure)),
    element("p", {}, ...codeSpans(message)),
    element("p", { class: "muted" }, remedy),
    events.length > 0 && evidenceButton(events, `Show ${label} ${figure(events[0])}`),
  );
}

/** @param {HTMLElement} root @param {Report["doubts"][number]} doubt */
function noteItem(root, { failures, message, events }) {
  const links = failures.flatMap((failure) => ["; ", failureLink(root, failure)]).slice(1);
  const show = events.length > 0 && evidenceButton(events, `Show event ${figure(events[0])}`);
  return element("li", {}, ...links, ". ", ...codeSpans(message), " ", show);
}

/** @param {HTMLElement} root @param {Report} report */
export function drawReport(root, report) {
  const { findings, counts, files } = report;
  const checkedAny = Object.values(report.checks).some((status) => status !== "unknown");
  const quiet = checkedAny ? "No findings" : "Nothing could be checked";
  find(root, "[data-headline]").textContent = findings.length
    ? counted(findings.length, "finding")
    : quiet;
  const source = files.length > 3 ? counted(files.length, "file") : files.join(", ");
  find(root, "[data-counts]").textContent = `Read ${source} as ${report.format}: ${[
    counted(counts.tool_calls, "tool call"),
    counted(counts.tool_results, "result"),
    counted(counts.errors, "error"),
    counted(counts.compactions, "compaction"),
  ].join(", ")}.`;
  find(root, "[data-findings]").replaceChildren(...findings.map((one) => findingCard(root, one)));

  const notes = [
    ...report.reading_notes.map((note) => element("li", {}, note)),
    ...report.doubts.map((doubt) => noteItem(root, doubt)),
  ];
  find(root, "[data-notes]").replaceChildren(...notes);
  find(root, "[data-notes-title]").textContent =
    `${counted(notes.length, "note")} on what the doctor cannot tell`;
  const notesBox = find(root, "[data-notes-box]", HTMLDetailsElement);
  notesBox.hidden = !notes.length;
  notesBox.open ||= !findings.length;

  for (const [failure, status] of Object.entries(report.checks)) {
    const cell = find(checkRow(root, failure), ".status");
    cell.dataset.status = status;
    cell.textContent = STATUS_WORDS[status];
  }
}

/** @param {HTMLElement} root @param {Report["tools"]} tools */
export function drawTools(root, tools) {
  const rows = tools.map(({ name, calls, guess }) =>
    element(
      "label",
      {},
      element("span", {}, element("code", {}, name), ` ${counted(calls, "call")}`),
      element(
        "select",
        { "data-tool": name },
        element(
          "option",
          { value: "" },
          guess === null ? "Guess: by command" : `Guess: ${guess ? "has" : "no"} effects`,
        ),
        element("option", { value: "true" }, "Has effects"),
        element("option", { value: "false" }, "Safe to repeat"),
      ),
    ),
  );
  find(root, "[data-tools]").replaceChildren(...rows);
  find(root, "[data-tools-box]").hidden = !tools.length;
}

/** @param {HTMLElement} root */
export function markedTools(root) {
  const choices = [...find(root, "[data-tools]").querySelectorAll("select")];
  const marked = choices.filter((choice) => choice.value);
  return Object.fromEntries(marked.map(({ dataset, value }) => [dataset.tool, value === "true"]));
}
