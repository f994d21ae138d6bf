/** What a person had before them when they began to type, and their choice if it has changed. */

import { button, h } from "../dom.js";
import { t } from "../language.js";

/**
 * @template Value
 * @param {() => Value} current as the server last gave it
 * @param {() => boolean} isEdited
 */
export function lastSeen(current, isEdited) {
  let value = current();
  let isJustSaved = false;
  return {
    value: () => value,
    /** It stands still while they type, but for their own changes. */
    update() {
      if (isJustSaved || !isEdited()) value = current();
      isJustSaved = false;
    },
    /** @type {(onSaved?: () => void) => () => void} */
    saving: (onSaved) => () => {
      isJustSaved = true;
      onSaved?.();
    },
    /**
     * To stand after a refusal. Until they choose, what they typed is neither saved nor dropped.
     * @param {Problem} error
     * @param {HTMLElement} part of the form
     * @param {() => unknown} save
     */
    choice(error, part, save) {
      if (error.code !== "conflict" || !isEdited()) return false;
      const told = current();
      /** @param {(unsaved: HTMLElement[]) => unknown} settle */
      const choosing = (settle) => () => {
        value = told;
        const unsaved = /** @type {HTMLElement[]} */ ([...part.querySelectorAll("[data-unsaved]")]);
        unsaved[0]?.focus();
        return settle(unsaved);
      };
      /** @param {HTMLElement[]} unsaved */
      function drop(unsaved) {
        for (const each of unsaved) each.dispatchEvent(new Event("reset", { bubbles: true }));
      }
      const buttons = [button(t.saveMine, choosing(save)), button(t.dropMine, choosing(drop))];
      // Leaving the input would try to save again, and replace the buttons under the pointer.
      const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
      return h("span", { class: "choices", onmousedown }, ...buttons);
    },
  };
}
