/** The document in view: its latest state, and the changes that a person makes to it. */

import { call, pathOf } from "./api.js";
import { language } from "./language.js";
import { follow, poll } from "./store.js";
import { inTurn } from "./unsaved.js";

/** @typedef {Result | Pending | Failure} WholeEntry */
/** @typedef {Awaited<ReturnType<typeof openDocument>>} OpenDocument */

/** @type {(entry: WholeEntry) => Result | undefined} */
export const resultOf = (entry) =>
  entry.status === "error"
    ? undefined
    : /** @type {Result} */ (entry.status === "done" ? entry : entry.earlierResult);

/**
 * @param {{folderHash: string, fileHash: string}} address
 * @param {AbortSignal} signal
 */
export async function openDocument(address, signal) {
  const path = pathOf(address);
  const changes = new EventTarget();
  /** @type {() => Promise<WholeEntry>} */
  const load = () => call(path, { signal, accept: [422, 500] });
  /** @type {WholeEntry} */
  let entry;

  /** @param {WholeEntry} latest */
  function accept(latest) {
    entry = latest;
    changes.dispatchEvent(new Event("change"));
  }
  const reload = () =>
    inTurn(async () => {
      const latest = await load();
      if (JSON.stringify(latest) !== JSON.stringify(entry)) accept(latest);
    });
  await follow(reload, signal);

  return {
    entry: () => entry,
    reload,
    /** @type {(listener: () => void, until: AbortSignal) => void} called now, then at each change */
    subscribe(listener, until) {
      changes.addEventListener("change", listener, { signal: until });
      listener();
    },
    /**
     * @param {string} method
     * @param {string} route after the document's path
     * @param {unknown} json
     * @param {() => void} [onSaved] called before anything is drawn again
     */
    change(method, route, json, onSaved) {
      const target = `${path}/${route}?lang=${language}`;
      return inTurn(async () => {
        const latest = await call(target, { method, json }).catch(async (error) => {
          if (error.code === "conflict") accept(await load());
          throw error;
        });
        onSaved?.();
        accept(latest);
        poll();
      });
    },
  };
}
