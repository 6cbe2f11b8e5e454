/** The site may live under any sub-path, so this tries each folder above the wrong address. */
async function findRoot(stylesheet) {
  for (let folder = new URL(".", location.href); ; folder = new URL("..", folder)) {
    const answer = await fetch(new URL(stylesheet, folder), { method: "HEAD" });
    if (answer.ok) return folder;
    if (folder.pathname === "/") return undefined;
  }
}

const style = document.querySelector("link[data-address]");
const root = await findRoot(style.dataset.address).catch(() => {});
if (root) {
  for (const link of document.querySelectorAll("[data-address]")) {
    link.href = new URL(link.dataset.address, root);
  }
  document.querySelector("nav").hidden = false;
}
try {
  document.documentElement.dataset.theme = localStorage.getItem("agent-mechanics:theme") ?? "";
} catch {
  // Storage is blocked, so the system's theme stands.
}
