import { button, h } from "../dom.js";

/**
 * A line of a list of users, members or tokens.
 * @param {string} name
 * @param {import("../dom.js").Child} remark
 * @param {import("../dom.js").Child[]} controls
 */
export const entryLine = (name, remark, ...controls) =>
  h(
    "li",
    { class: "card entry" },
    h("p", {}, h("strong", {}, h("bdi", {}, name)), remark),
    h("div", { class: "actions" }, ...controls),
  );

/** @type {(label: string, name: string, action: () => unknown) => HTMLElement} */
export const entryButton = (label, name, action) =>
  button(label, action, { class: "quiet", "aria-label": `${label} (${name})` });
