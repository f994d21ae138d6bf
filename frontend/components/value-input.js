/** An input that knows what is saved, so that nothing from the server replaces what is typed. */

import { h, select } from "../dom.js";
import { mayEdit } from "../rights.js";

/** @type {WeakMap<Element, {valueType: string, fill: (text: string, from: Place) => void}>} */
const inputs = new WeakMap();

export const focusedInput = () => document.activeElement && inputs.get(document.activeElement);

/**
 * @param {string} valueType
 * @param {Record<string, unknown>} attributes
 * @param {string[][]} [choices] values and labels, of which the first stands for none saved
 */
export function valueInput(valueType, attributes, choices) {
  const typing = { maxlength: 300, autocomplete: "off", spellcheck: "false" };
  /** @type {HTMLElement & {value: string}} */
  const element = choices
    ? select(choices, "", { class: valueType, ...attributes })
    : h("input", { class: valueType, ...typing, ...attributes });
  element.toggleAttribute(choices ? "disabled" : "readonly", !mayEdit());
  const unset = choices?.[0][0] ?? "";
  const selectText = () => element instanceof HTMLInputElement && element.select();
  let saved = unset;
  /** @type {Place | undefined} where the text was taken from, until it is saved */
  let place;
  const isEdited = () => element.hasAttribute("data-unsaved");
  const markEdited = () =>
    element.toggleAttribute("data-unsaved", element.value !== saved || Boolean(place));

  /** @param {string} text */
  function show(text) {
    if (element.value === text) return;
    element.value = text;
    if (document.activeElement === element) selectText();
  }
  function revert() {
    place = undefined;
    show(saved);
    markEdited();
  }
  element.addEventListener("focus", () => isEdited() || selectText());
  element.addEventListener("reset", revert);
  element.addEventListener("input", () => {
    // Mending a misread letter keeps the place; starting afresh does not.
    if (element.value.length <= 1) place = undefined;
    markEdited();
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (isEdited()) element.dispatchEvent(new Event("reset", { bubbles: true }));
    else element.blur();
  });

  const input = {
    element,
    valueType,
    isEdited,
    place: () => place,
    /** @param {string} text as the server has it now */
    setSaved(text) {
      saved = text || unset;
      if (!isEdited()) show(saved);
    },
    /** @type {(text: string, from: Place) => void} */
    fill(text, from) {
      place = from.box ? { page: from.page, box: from.box } : undefined;
      show(text);
      markEdited();
      element.dispatchEvent(new Event("change", { bubbles: true }));
    },
    /** Gives what to call once the present text is saved. What is typed meanwhile stays. */
    sending() {
      const [text, from] = [element.value, place];
      return () => {
        saved = text;
        if (place === from) place = undefined;
        markEdited();
      };
    },
  };
  if (!choices && mayEdit()) inputs.set(element, input);
  return input;
}

/**
 * Saves when the focus leaves a part of the form, but not when it leaves the window.
 * @param {HTMLElement} part
 * @param {() => unknown} save
 */
export function saveOnLeaving(part, save) {
  part.addEventListener("focusout", ({ relatedTarget }) => {
    const next = /** @type {Element | null} */ (relatedTarget);
    // A refusal may offer a choice, which must be reached before anything is sent again.
    const staysInside = part.contains(next) || next?.closest(".problem");
    if (!staysInside && document.hasFocus()) save();
  });
}
