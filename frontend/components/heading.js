import { call } from "../api.js";
import { h } from "../dom.js";

/**
 * @param {string} hash
 * @param {AbortSignal} signal
 * @returns {Promise<FolderDetails>}
 */
export const fetchFolder = (hash, signal) => call(`folders/${hash}`, { signal });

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
      h("h1", { id: "title" }, title),
    ),
    h("div", { class: "actions" }, ...actions),
  );
}
