/** A chapter's example: one scenario, run without the chapter's mechanism and with it. */

import { codeSpans, element, find } from "./dom.js";
import { Python } from "./python.js";
import { lineButton, Runner, showOutput } from "./runner.js";
import { drawTimeline } from "./timeline.js";

const root = find(document, "[data-example]");
const mechanism = find(root, "[data-switch]", HTMLInputElement);
const editing = find(root, "[data-work]");

/** @type {import("./drafts.js").Drafts | undefined} */
let drafts;

// The editor is the larger part of this page's script, so it waits until it can be seen.
async function openEditor() {
  const { Drafts } = await import("./drafts.js");
  drafts ??= new Drafts(editing, {
    onRun: () => runner.run(),
    onReplace: (text) => runner.forget(text),
  });
  return drafts;
}

const python = new Python({ script: "python/example.py", archive: "python/harness.zip" });
const runner = new Runner(root, python, {
  prepare: openEditor,
  start() {
    const sources = JSON.stringify(drafts?.sources);
    return python.call("run_example", [root.dataset.example ?? "", sources]);
  },
  show({ runs, error, output }) {
    showOutput(root, output);
    const problem = find(root, "[data-error]");
    problem.replaceChildren();
    find(root, "[data-runs]").hidden = Boolean(error);
    if (error) {
      const goTo = error.line && lineButton(error.line, () => drafts?.open(error.file, error.line));
      problem.append(element("p", { class: "notice" }, `${error.message} `, goTo));
      return { passed: false, text: `Failed. ${error.message}` };
    }
    for (const side of ["off", "on"]) {
      const { verdict, events } = runs[side];
      const column = find(root, `[data-side="${side}"]`);
      column.dataset.status = find(column, ".status").textContent = verdict.status;
      find(column, "[data-message]").replaceChildren(...codeSpans(verdict.message));
      drawTimeline(find(column, "[data-timeline]"), events, verdict.events);
    }
    find(root, "[data-provenance]").textContent = "Both runs were made just now, in your browser.";
    const side = mechanism.checked ? "on" : "off";
    const passed = runs[side].verdict.status === "held";
    return { passed, text: `${passed ? "Passed" : "Failed"} with the mechanism ${side}.` };
  },
});

function showChoice() {
  root.dataset.chosen = mechanism.checked ? "on" : "off";
}

// The switch may have been moved before this script arrived.
showChoice();
mechanism.addEventListener("change", () => {
  showChoice();
  runner.run();
});
find(root, "[data-reset]").addEventListener("click", async () => {
  (await openEditor()).reset();
  runner.forget("The book's code is back. Press Run.");
});

new IntersectionObserver((entries, observer) => {
  if (!entries.some((entry) => entry.isIntersecting)) return;
  observer.disconnect();
  runner.bootEarly();
  // Run tries again, and reports the failure.
  openEditor().catch(() => {});
}).observe(root);
