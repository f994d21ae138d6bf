import { call } from "./api.js";

const { pollSeconds } = await call("config");

export const state = {
  /** @type {any[]} */ results: [],
  /** @type {any[]} */ pendingFiles: [],
  /** @type {any[]} */ errors: [],
  hasPending: false,
};
let timer = 0;
/** @type {{folder: string, onChange: () => void} | null} */
let watched = null;

/** @param {typeof watched} view what to keep up to date, or null on leaving it */
export function watch(view) {
  watched = view;
  return poll();
}

export async function poll() {
  clearTimeout(timer);
  const view = watched;
  if (!view) return;
  console.debug("poll", view.folder);
  const listing = await call(`folders/${view.folder}/results`).catch(() => null);
  if (view !== watched) return;
  if (listing) {
    const { results, pending, errors, hasPending } = listing;
    Object.assign(state, { results, pendingFiles: pending, errors, hasPending });
    view.onChange();
  }
  clearTimeout(timer);
  if (state.hasPending || !listing) timer = setTimeout(poll, pollSeconds * 1000);
}
