/** Questions that need an answer, and remarks that need none. */

import { button, form, h } from "../dom.js";
import { errorText, t } from "../language.js";

const toastElement = /** @type {Element} */ (document.getElementById("toast"));
const TOAST_MS = 5000;

/**
 * @param {string} text
 * @param {Element} [action] with which the remark stays longer
 */
export function toast(text, action) {
  const remark = h("p", {}, text, action);
  action?.addEventListener("click", () => remark.remove());
  toastElement.replaceChildren(remark);
  setTimeout(() => remark.remove(), action ? 2 * TOAST_MS : TOAST_MS);
}

/** @param {string} text of something slow, whose outcome the reader may not be there to see */
export function lastingToast(text) {
  /** @type {Element} */
  const remark = h(
    "p",
    {},
    text,
    button(t.dismiss, () => remark.remove()),
  );
  toastElement.replaceChildren(remark);
  return remark;
}

/**
 * An action whose refusal is told to the reader.
 * @param {() => Promise<unknown>} action
 */
export const toastOnError = (action) => () =>
  action().catch((error) => {
    if (error.name !== "AbortError") toast(errorText(error));
  });

/**
 * Stays open if the action fails, so that nothing typed is lost.
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.verb
 * @param {() => Promise<unknown>} question.action
 * @param {boolean} [question.danger]
 * @param {boolean} [question.closesFirst] for an action that tells of its own progress and failures
 * @param {import("../dom.js").Child[]} content
 */
export function showDialog({ title, verb, danger, action, closesFirst }, ...content) {
  const problem = h("p", { role: "alert", class: "problem" });
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  function submit() {
    if (closesFirst) dialog.close();
    return action().then(
      () => dialog.close(),
      (error) => problem.replaceChildren(errorText(error)),
    );
  }
  const cancel = button(t.cancel, () => dialog.close());
  const confirm = h("button", { class: danger ? "danger" : "primary" }, verb);
  const answers = h("div", { class: "actions" }, cancel, confirm);
  dialog.append(form(submit, {}, h("h2", {}, title), ...content, problem, answers));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ends once the reader has closed it.
 * @type {(title: string, content: Element) => Promise<void>}
 */
export function showMessage(title, content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = h("div", { class: "actions" }, h("button", { autofocus: true }, t.close));
  dialog.append(h("form", { method: "dialog" }, h("h2", {}, title), content, close));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve()));
}

/** @param {string} text */
export async function copy(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else copyOverPlainHttp(text);
  toast(t.copied);
}

/** @param {string} text */
function copyOverPlainHttp(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply, { once: true });
  document.execCommand("copy");
}

/**
 * A button that unfolds a list of links or buttons.
 * @param {string | Element} label
 * @param {Element[]} items
 */
export function menu(label, ...items) {
  const list = h("div", { onclick: () => details.removeAttribute("open") }, ...items);
  const details = h("details", { class: "menu" }, h("summary", {}, label), list);
  details.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !details.contains(/** @type {Node} */ (relatedTarget)))
      details.open = false;
  });
  details.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") details.open = false;
  });
  return details;
}
