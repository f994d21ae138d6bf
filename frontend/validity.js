/** A browser words a form's refusal in its own language, which may not be the page's. */

import { t } from "./language.js";

/** @type {Set<HTMLInputElement>} */
const refused = new Set();

/** @param {HTMLInputElement} input */
function refusalOf({ value, validity, type, min, max }) {
  if (!value.trim() && !validity.badInput) return t.valueMissing;
  if (type === "url") return t.notAnAddress;
  return type === "number" && min && max ? t.numberBetween(min, max) : t.valueRefused;
}

/** @param {Event} event */
function word(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  input.setCustomValidity(refusalOf(input));
  refused.add(input);
}

/** A form is never sent while one of its inputs has a message. */
function clear() {
  for (const input of refused) input.setCustomValidity("");
  refused.clear();
}

export function wordRefusalsOfForms() {
  addEventListener("invalid", word, { capture: true });
  for (const name of ["input", "click"]) addEventListener(name, clear, { capture: true });
}
