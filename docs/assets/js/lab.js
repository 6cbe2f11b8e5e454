/** A lab's workbench. */

import { assetUrl, download, element, find } from "./dom.js";
import { Drafts } from "./drafts.js";
import { drawFaults } from "./fault-grid.js";
import { python, script } from "./lab-python.js";
import { startReportForm } from "./lab-report.js";
import { keepOffline } from "./offline.js";
import { lineButton, Runner, showOutput } from "./runner.js";

const root = find(document, "[data-lab]");
const lab = root.dataset.lab ?? "";
const FILE = "exercise.py";
const solution = JSON.parse(find(root, "[data-solution]").textContent ?? "");
const results = find(root, "[data-graded]");
let submitted = "";

const runner = new Runner(root, python, {
  start() {
    submitted = drafts.sources[FILE] ?? "";
    return python.call("run_in_page", [submitted]);
  },
  show(graded) {
    const { status, summary, diagnosis, error } = graded;
    /** @param {number} line */
    const goTo = (line) => drafts.open(FILE, line);
    results.hidden = false;
    find(root, "[data-error]").replaceChildren(
      error
        ? element(
            "p",
            { class: "notice" },
            `${diagnosis} `,
            error.line && lineButton(error.line, () => goTo(error.line)),
          )
        : "",
    );
    drawFaults(root, graded.faults, graded.report.failure_injected, goTo);
    showOutput(root, graded.output);
    setReport(graded, submitted);
    const passed = status === "passed";
    if (passed && submitted.trim() === solution.trim()) {
      return { passed, text: `Passed. ${summary} The solution does not count as your pass.` };
    }
    if (passed) drafts.update((work) => Object.assign(work, { done: true }));
    return { passed, text: `${passed ? "Passed" : "Failed"}. ${error ? diagnosis : summary}` };
  },
});
runner.bootEarly();

const drafts = new Drafts(
  find(root, "[data-work]"),
  { onRun: () => runner.run(), onReplace: withdrawVerdict },
  [solution],
);
const setReport = startReportForm(find(root, "form", HTMLFormElement), lab, drafts);

/** @param {string} text */
function withdrawVerdict(text) {
  runner.forget(text);
  results.hidden = true;
  setReport();
}

find(root, "[data-reset]").addEventListener("click", () => {
  drafts.reset();
  withdrawVerdict("The starting code is back.");
});
find(root, "[data-load-solution]").addEventListener("click", () => {
  drafts.replace(solution, "before Load solution");
  withdrawVerdict("The solution is in the editor. Press Run.");
  find(root, "[data-code]").scrollIntoView({ block: "nearest" });
});
find(root, "[data-see-results]").addEventListener("click", (event) => {
  event.preventDefault();
  results.focus({ preventScroll: true });
  results.scrollIntoView();
  // On a short screen the explanation matters more than the top of the grid.
  const explanation = results.querySelector(".notice") ?? find(results, "[data-fault-verdict]");
  explanation.scrollIntoView({ block: "nearest" });
});
find(root, "[data-download-mine]").addEventListener("click", async () => {
  // With no network the reader still gets the part that is theirs.
  const rig = await fetch(assetUrl(script))
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const name = rig ? `${lab}-mine.py` : `${lab}-my-part.py`;
  download(name, new Blob([`${drafts.sources[FILE]?.trimEnd()}\n\n\n${rig}`]));
});
keepOffline([...root.querySelectorAll("a[download]")].map((link) => String(link)));
