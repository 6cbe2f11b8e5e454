/** What every page does: the theme switch, the menu, search, copy buttons and offline use. */

import { element, find } from "./dom.js";
import { keepThisPage } from "./offline.js";

const root = document.documentElement;

find(document, "[data-switch-theme]").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("agent-mechanics:theme", root.dataset.theme);
  } catch {
    // The choice then lasts for this page only.
  }
});

find(document, "[data-open-search]").addEventListener("click", () => {
  const dialog = find(document, "dialog.search", HTMLDialogElement);
  dialog.showModal();
  import("./search.js")
    .then(({ startSearch }) => startSearch(dialog))
    .catch(() => {
      find(dialog, "[role=status]").textContent =
        "Search could not be loaded. Reload to try again.";
    });
});

const menu = find(document, ".menu", HTMLDetailsElement);
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !menu.contains(target)) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  find(menu, "summary").focus();
});

for (const block of navigator.clipboard ? document.querySelectorAll(".highlight:has(pre)") : []) {
  const button = element(
    "button",
    { type: "button", class: "copy", "aria-live": "polite" },
    "Copy",
  );
  button.addEventListener("click", async () => {
    const copied = navigator.clipboard.writeText(find(block, "pre").textContent ?? "");
    button.textContent = await copied.then(
      () => "Copied",
      () => "Not allowed",
    );
    setTimeout(() => button.replaceChildren("Copy"), 2000);
  });
  block.append(button);
}

keepThisPage();
