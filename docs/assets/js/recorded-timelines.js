/** Opens each timeline that the build drew at its evidence. */

import { cueHiddenRows, openAt } from "./timeline.js";

const lists = [...document.querySelectorAll(".timeline:not(.excerpt) > ol")].filter(
  (list) => list instanceof HTMLElement,
);
for (const list of lists) cueHiddenRows(list);

// Rows change height when the fonts arrive.
await document.fonts.ready;
for (const list of lists) {
  // A log that marks nothing is read for how it ended.
  if (list.scrollTop === 0) openAt(list, list.querySelector(".marked") ?? list.lastElementChild);
}
