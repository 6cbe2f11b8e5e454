/** The grid of a lab's faults, and the timeline of the one that the reader picks. */

import { codeSpans, element, find, siteUrl } from "./dom.js";
import { lineButton } from "./runner.js";
import { drawTimeline } from "./timeline.js";

const ROOM_BELOW_STEP = 24;

/**
 * @typedef {object} Fault
 * @property {string} id
 * @property {string} group
 * @property {string} label
 * @property {string} title
 * @property {"held" | "violated" | "unknown"} status
 * @property {string} message
 * @property {string | null} failure
 * @property {number | null} line where the code was at `line_step`; the flaw may be elsewhere
 * @property {number | null} line_step
 * @property {import("./timeline.js").LogEvent[]} events
 * @property {number[]} highlight
 */

/**
 * @param {HTMLElement} root
 * @param {Fault[]} faults
 * @param {string} firstShown the id of the fault to open
 * @param {(line: number) => void} goToLine
 */
export function drawFaults(root, faults, firstShown, goToLine) {
  const grid = find(root, "[data-fault-grid]");
  const detail = find(root, "[data-fault-detail]");
  const verdict = find(detail, "[data-fault-verdict]");
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();

  const cells = faults.map((fault) => {
    const cell = element(
      "button",
      {
        type: "button",
        class: "status",
        "data-status": fault.status,
        "data-fault": fault.id,
        title: fault.title,
      },
      fault.label,
      element("span", { class: "visually-hidden" }, `: ${fault.status}`),
    );
    cell.addEventListener("click", () => {
      pick(cell, fault);
      verdict.scrollIntoView({ block: "nearest" });
    });
    if (!rows.has(fault.group)) {
      rows.set(fault.group, element("div", { role: "group", "aria-label": fault.group }));
    }
    rows.get(fault.group)?.append(cell);
    return { cell, fault };
  });

  /** @param {HTMLElement} picked @param {Fault} fault */
  function pick(picked, fault) {
    const { title, status, message, failure, line, line_step: step } = fault;
    // One stop for Tab however many faults there are; the arrow keys move within the grid.
    for (const { cell } of cells) {
      cell.ariaCurrent = cell === picked ? "true" : null;
      cell.tabIndex = cell === picked ? 0 : -1;
    }
    detail.dataset.status = status;
    const href = siteUrl(`failures/${failure}/`);
    verdict.replaceChildren(
      element("p", {}, element("span", { class: "muted" }, "Run: "), element("strong", {}, title)),
      element(
        "p",
        {},
        element("span", { class: "muted" }, "Verdict: "),
        element("span", { class: "status" }, status),
        ...codeSpans(`. ${message} `),
        failure && element("a", { href }, "Read about this failure"),
        " ",
        line !== null &&
          lineButton(line, () => goToLine(line), `Show line ${line}, where step ${step} ran`),
      ),
    );
    drawSteps(find(detail, "[data-timeline]"), fault);
  }

  grid.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const inOrder = [...grid.querySelectorAll("button")];
    const next = inOrder[inOrder.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step];
    next?.click();
    next?.focus();
  };
  grid.replaceChildren(...[...rows].flatMap(([group, row]) => [element("p", {}, group), row]));
  const first = cells.find(({ fault }) => fault.id === firstShown) ?? cells[0];
  detail.hidden = !first;
  if (first) pick(first.cell, first.fault);
}

/**
 * Draws a run from its first evidence, then scrolls just far enough to show the last step that
 * the verdict names.
 * @param {HTMLElement} container
 * @param {Fault} fault
 */
function drawSteps(container, { events, highlight, message }) {
  const { reveal } = drawTimeline(container, events, highlight);
  const named = highlight.filter((seq) => new RegExp(`(steps?|and) ${seq}\\b`).test(message));
  if (named.length === 0) return;
  const deciding = Math.max(...named);
  const row = [...container.querySelectorAll(".marked")].find(
    (marked) => marked.querySelector(".seq")?.textContent === String(deciding),
  );
  if (!row) return reveal(deciding);
  const list = find(container, "ol");
  const below = row.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
  list.scrollTop += Math.max(0, below + ROOM_BELOW_STEP);
}
