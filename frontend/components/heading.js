import { call } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { setRole } from "../rights.js";
import { follow, state } from "../store.js";

/** @typedef {[string | Text, string]} Back the label and the address of the way back */

/**
 * @param {string} hash
 * @param {AbortSignal} signal
 * @returns {Promise<FolderDetails>}
 */
export async function fetchFolder(hash, signal) {
  const folder = await call(`folders/${hash}`, { signal });
  if (hash === state.folder) setRole(folder.role);
  return folder;
}

/** @type {(hash: string, signal: AbortSignal) => Promise<Back>} its label follows a renaming */
export async function backToFolder(hash, signal) {
  const label = new Text();
  await follow(async () => {
    label.data = (await fetchFolder(hash, signal)).name;
  }, signal);
  return [label, `#/folders/${hash}`];
}

/**
 * The top of a view: the way back, its title, and what can be done there.
 * @param {Back | null} back
 * @param {string} title
 * @param {import("../dom.js").Child[]} actions
 */
export function heading(back, title, ...actions) {
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      {},
      back && h("a", { href: back[1], class: "back" }, back[0]),
      Boolean(state.folder) && h("small", { class: "badge for-readers" }, t.accounts.readOnly),
      h("h1", { id: "title" }, title),
    ),
    h("div", { class: "actions" }, ...actions),
  );
}

/** @type {(top: Element, title: string) => void} in a heading, and on the browser's tab */
export function retitle(top, title) {
  const element = top.querySelector("h1");
  if (element?.textContent === title) return;
  element?.replaceChildren(title);
  if (top.isConnected) showTitleOnTab();
}

export function showTitleOnTab() {
  document.title = `${document.querySelector("main h1")?.textContent} · Liasse`;
}
