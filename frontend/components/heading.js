import { call } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { setRole } from "../rights.js";
import { state } from "../store.js";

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

/**
 * The top of a view: the way back, its title, and what can be done there.
 * @param {[string, string] | null} back its label and its address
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
      back && h("small", { class: "badge for-readers" }, t.accounts.readOnly),
      h("h1", { id: "title" }, title),
    ),
    h("div", { class: "actions" }, ...actions),
  );
}
