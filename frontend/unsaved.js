/** What is typed and not yet saved is never dropped without asking. */

import { t } from "./language.js";

/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * Changes go out one at a time, so that an old answer never replaces a newer one.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export function inTurn(request) {
  const answer = lastRequest.then(request);
  lastRequest = answer.catch(() => {});
  return answer;
}

/** @returns {HTMLElement | null} */
export const firstUnsaved = () => document.querySelector("[data-unsaved]");

/** Waits for the changes that are on their way, then asks about any that remain. */
export async function mayDropEdits() {
  if (firstUnsaved()) await inTurn(async () => {});
  if (!firstUnsaved()) return true;
  if (!confirm(t.leaveUnsaved)) {
    firstUnsaved()?.focus();
    return false;
  }
  for (const each of document.querySelectorAll("[data-unsaved]"))
    each.dispatchEvent(new Event("reset"));
  return true;
}

addEventListener("beforeunload", (event) => {
  if (firstUnsaved()) event.preventDefault();
});
