/** One request for each of several things, and a report of those that failed. */

import { h } from "../dom.js";
import { errorText, t } from "../language.js";
import { lastingToast, showMessage } from "./dialogs.js";

/** After one of these, the other requests would fare no better. */
const FATAL = ["offline", "unauthorized"];

/** @param {[string, string][]} lines each one's name, and what is said of it */
export const namedList = (lines) =>
  h(
    "ul",
    { class: "named", tabindex: 0 },
    ...lines.map(([name, text]) => h("li", {}, h("strong", {}, h("bdi", {}, name)), text)),
  );

/**
 * Ends, with the items that were done, once the reader has seen which were not.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} nameOf
 * @param {(item: Item) => Promise<unknown>} request
 */
export async function runBatch(items, nameOf, request) {
  const progress = h("progress", { max: items.length, value: 0, "aria-label": t.working });
  const remark = items.length > 1 ? lastingToast(t.working) : undefined;
  remark?.prepend(progress);
  /** @type {Item[]} */
  const done = [];
  /** @type {[string, string][]} */
  const failures = [];
  let fatal;
  for (const item of items) {
    try {
      if (fatal) throw fatal;
      await request(item);
      done.push(item);
    } catch (/** @type {any} */ error) {
      if (FATAL.includes(error.code)) fatal = error;
      failures.push([nameOf(item), errorText(error)]);
    }
    progress.value += 1;
  }
  remark?.remove();
  if (failures.length)
    await showMessage(t.filing.failed(failures.length, items.length), namedList(failures));
  return done;
}
