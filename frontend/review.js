/** The order in which the papers to check are gone through. No correction disturbs it. */

import { isToCheck, keyOf, sortedPapers } from "./papers.js";
import { state } from "./store.js";

const storageKey = () => `review ${state.folder}`;

/** The next review takes the papers that are then to check, in the table's order. */
export const forgetReview = () => sessionStorage.removeItem(storageKey());

/**
 * A paper keeps its rank once it is checked. One that is new comes after the others of its
 * document, or else last.
 */
export function papersInReview() {
  const papers = new Map(sortedPapers().map((each) => [keyOf(each), each]));
  /** @type {string[]} */
  const keys = JSON.parse(sessionStorage.getItem(storageKey()) ?? "[]");
  const known = new Set(keys);
  for (const [key, listed] of papers) {
    if (!isToCheck(listed) || known.has(key)) continue;
    const sibling = known.size
      ? keys.findLastIndex((each) => each.startsWith(listed.result.fileHash))
      : -1;
    keys.splice(sibling < 0 ? keys.length : sibling + 1, 0, key);
  }
  sessionStorage.setItem(storageKey(), JSON.stringify(keys));
  return keys.flatMap((key) => papers.get(key) ?? []);
}

/** @param {string} key of the paper in view; those that were skipped come round again */
export function nextToCheck(key) {
  const papers = papersInReview();
  const rank = papers.findIndex((each) => keyOf(each) === key);
  return [...papers.slice(rank + 1), ...papers.slice(0, Math.max(rank, 0))].find(isToCheck);
}
