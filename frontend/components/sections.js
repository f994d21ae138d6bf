import { h } from "../dom.js";

/** @type {(title: string, ...content: import("../dom.js").Child[]) => HTMLElement} */
export const section = (title, ...content) =>
  h("section", { "aria-label": title }, h("h2", {}, title), ...content);
