/** The state of the folder in view, and the one timer that keeps it fresh. */

import { ApiError, call, send } from "./api.js";
import { language } from "./language.js";

// However many events come, the page asks no more often than this.
const HINT_DELAY_MS = 700;

/** @type {Config} */
export const config = {
  pollSeconds: 5,
  maxUploadBytes: Number.POSITIVE_INFINITY,
  hasToken: false,
  hasClaude: false,
  aiMaxChars: 8000,
  fields: {},
  paperTypes: {},
  billTypes: [],
  checks: {},
};

const blank = () => ({
  /** @type {Summary[]} */ results: [],
  /** @type {Pending[]} */ pendingFiles: [],
  /** @type {Failure[]} */ errors: [],
  /** @type {Check[]} */ checks: [],
  /** @type {Dismissed[]} */ dismissed: [],
  hasPending: false,
  loaded: false,
  offline: false,
  noWorker: false,
  version: "",
});
export const state = { folder: "", ...blank() };

const changes = new EventTarget();
let timer = 0;
let timerDue = 0;
let latestPoll = 0;
/** @type {EventSource | undefined} */
let stream;

/**
 * Calls the listener now, and after each change.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function subscribe(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

export const announce = () => changes.dispatchEvent(new Event("change"));

/** @param {string} folder to keep up to date, or "" for none */
export function watch(folder) {
  if (folder !== state.folder) {
    Object.assign(state, blank(), { folder });
    listen();
    announce();
  }
  return poll();
}

export async function poll() {
  stopTimer();
  const { folder } = state;
  const turn = ++latestPoll;
  if (!folder) return;
  console.debug("poll", folder);
  const update = await fetchUpdate(folder).catch((error) => ({
    offline: !(error instanceof ApiError) || ["offline", "internal"].includes(error.code),
    noWorker: false,
  }));
  if (turn !== latestPoll) return;
  const changed =
    "version" in update || update.offline !== state.offline || update.noWorker !== state.noWorker;
  Object.assign(state, update);
  if (state.hasPending || state.offline) pollWithin(config.pollSeconds * 1000);
  if (changed) announce();
}

/** @param {string} folder */
async function fetchUpdate(folder) {
  // Alarms may change while the listing does not: they also follow the client's other folders.
  const [reply, alarms] = await Promise.all([
    send(`folders/${folder}/results?view=summary`),
    call(`folders/${folder}/checks?lang=${language}`),
  ]);
  const version = `${reply.headers.get("ETag")} ${language} ${JSON.stringify(alarms)}`;
  /** @type {Listing} */
  const { results, pending, errors, hasPending } = await reply.json();
  const noWorker = hasPending && (await (await fetch("health")).json()).workers === 0;
  if (version === state.version) return { offline: false, noWorker };
  const earlier = pending.flatMap((each) => each.earlierResult ?? []);
  const listed = {
    results: [...results, ...earlier],
    pendingFiles: pending,
    errors,
    hasPending,
    checks: alarms.checks,
    dismissed: alarms.dismissed,
  };
  return { ...listed, version, loaded: true, offline: false, noWorker };
}

function stopTimer() {
  clearTimeout(timer);
  timer = 0;
}

/** @param {number} delay in milliseconds; a poll that is due sooner stays as it is */
function pollWithin(delay) {
  if (timer && timerDue <= Date.now() + delay) return;
  stopTimer();
  timerDue = Date.now() + delay;
  timer = setTimeout(poll, delay);
}

export const pollSoon = () => pollWithin(HINT_DELAY_MS);

/** Hidden tabs do not listen: a browser allows only six connections to one server. */
function listen() {
  stream?.close();
  if (!state.folder || document.hidden) return;
  let wasOpen = false;
  stream = new EventSource(`api/folders/${state.folder}/events`);
  stream.addEventListener("changed", pollSoon);
  stream.addEventListener("open", () => {
    wasOpen = true;
    if (state.offline) pollSoon();
  });
  stream.addEventListener("error", () => {
    if (wasOpen) pollSoon();
    wasOpen = false;
  });
}

document.addEventListener("visibilitychange", () => {
  listen();
  if (!document.hidden) poll();
});
