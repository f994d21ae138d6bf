/** The state of the folder in view, and the one timer that keeps it and every view fresh. */

import { ApiError, call, jsonOf, send } from "./api.js";
import { language } from "./language.js";

// However many events come, the page asks no more often than this.
const HINT_DELAY_MS = 700;
const IDLE_INTERVALS = 6;

/** @param {Problem} problem which asking again would not cure */
export const isLasting = (problem) =>
  isLoss(problem) || ["unauthorized", "bad-request"].includes(problem.code);

/** @param {Problem} problem which says that something is gone, or closed to the reader */
export const isLoss = ({ code }) => ["not-found", "forbidden"].includes(code);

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
  noWorker: false,
  /** Of the listing, and of the one that the checks were asked after. Empty until they come. */
  version: "",
  checkedVersion: "",
});
export const state = {
  folder: "",
  /** @type {Problem | undefined} why something on the screen may be out of date */
  problem: undefined,
  ...blank(),
};

const changes = new EventTarget();
const polls = new EventTarget();
/** @type {Map<unknown, Problem>} by the function that failed to load */
const problems = new Map();
let watching = new AbortController();
let loadListing = async () => {};
let listing = Promise.resolve();
let timer = 0;
let timerDue = 0;
/** @type {EventSource | undefined} */
let stream;

/**
 * Calls the listener now, and after each change of `state`.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function subscribe(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  listener();
}

/** @param {Partial<typeof state>} latest */
function update(latest) {
  Object.assign(state, latest);
  changes.dispatchEvent(new Event("change"));
}

/** @type {(listener: () => unknown, signal: AbortSignal) => void} */
export const onPoll = (listener, signal) => polls.addEventListener("poll", listener, { signal });

/**
 * How a view shows anything that it asks of the server: `load` asks and draws, now and at each
 * poll. If it fails now, so does the view. If it fails later, the page says so and tries again.
 * @param {() => Promise<unknown>} load
 * @param {AbortSignal} signal
 */
export function follow(load, signal) {
  const loadInTurn = oneAtATime(load, signal);
  onPoll(reporting(loadInTurn, signal), signal);
  return loadInTurn();
}

/**
 * So that an old answer never replaces a newer one. The calls made during a run share the next.
 * @param {() => Promise<unknown>} load
 * @param {AbortSignal} signal
 */
function oneAtATime(load, signal) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  let isQueued = false;
  function run() {
    isQueued = false;
    signal.throwIfAborted();
    return load();
  }
  return () => {
    if (!isQueued) last = last.then(run, run);
    isQueued = true;
    return last;
  };
}

/**
 * A failure to load stands in `state.problem` until the next success, or until `signal` ends.
 * @param {() => Promise<unknown>} load
 * @param {AbortSignal} signal
 */
function reporting(load, signal) {
  /** @param {Problem} [problem] */
  function report(problem) {
    if (problem) problems.set(load, problem);
    else problems.delete(load);
    const [first] = problems.values();
    if (first?.code !== state.problem?.code) update({ problem: first });
  }
  signal.addEventListener("abort", () => report());
  return async () => {
    try {
      await load();
      report();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      report(error);
      if (!isLasting(error)) pollLater();
    }
  };
}

/** @param {string} folder to keep up to date, or "" for none */
export function watch(folder) {
  if (folder !== state.folder) {
    watching.abort();
    watching = new AbortController();
    loadListing = folder ? listingLoader(folder, watching.signal) : async () => {};
    update({ ...blank(), folder });
    listen();
  }
  return poll();
}

/** Asks again for all that is on the screen. Ends once the folder's listing is up to date. */
export function poll() {
  stopTimer();
  if (state.folder) console.debug("poll", state.folder);
  listing = loadListing();
  polls.dispatchEvent(new Event("poll"));
  return listing;
}

/** Ends once the listing that was last asked for has come, or has failed to. */
export const listed = () => listing;

/**
 * @param {string} folder
 * @param {AbortSignal} signal
 */
function listingLoader(folder, signal) {
  let alarmsText = "";
  async function loadChecks() {
    const checkedVersion = state.version;
    const alarms = await call(`folders/${folder}/checks?lang=${language}`, { signal });
    const before = alarmsText;
    alarmsText = JSON.stringify(alarms);
    if (alarmsText !== before || checkedVersion !== state.checkedVersion)
      update({ checks: alarms.checks, dismissed: alarms.dismissed, checkedVersion });
  }
  const startChecks = reporting(oneAtATime(loadChecks, signal), signal);

  async function load() {
    const reply = await send(`folders/${folder}/results?view=summary`, { signal });
    const version = reply.headers.get("ETag") ?? String(Date.now());
    /** @type {Listing} */
    const { results, pending, errors, hasPending } = await jsonOf(reply);
    const noWorker = hasPending && (await hasNoWorker());
    signal.throwIfAborted();
    if (version !== state.version || noWorker !== state.noWorker) {
      const read = [...results, ...pending.flatMap((each) => each.earlierResult ?? [])];
      update({ results: read, pendingFiles: pending, errors, hasPending, noWorker, version });
    }
    // Even if the listing is the same: alarms also follow the client's other folders.
    startChecks();
    if (hasPending) pollLater();
    // A browser gives up a stream that was refused, as it is once the session has ended.
    if (stream?.readyState === EventSource.CLOSED) listen();
  }
  return reporting(oneAtATime(load, signal), signal);
}

const hasNoWorker = () =>
  fetch("health")
    .then((reply) => reply.json())
    .then(
      (health) => health.workers === 0,
      () => false,
    );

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

export const pollLater = (intervals = 1) => pollWithin(intervals * config.pollSeconds * 1000);

/** For what no event tells of, such as the list of folders. */
export function pollWhileIdle() {
  if (!document.hidden) pollLater(IDLE_INTERVALS);
}

/** Hidden tabs do not listen: a browser allows only six connections to one server. */
function listen() {
  stream?.close();
  stream = undefined;
  if (!state.folder || document.hidden) return;
  let wasOpen = false;
  stream = new EventSource(`api/folders/${state.folder}/events`);
  stream.addEventListener("changed", pollSoon);
  stream.addEventListener("open", () => {
    wasOpen = true;
    pollSoon(); // What happened before it opened goes untold.
  });
  stream.addEventListener("error", () => {
    if (wasOpen) pollSoon();
    else if (stream?.readyState === EventSource.CLOSED && !state.problem) pollLater();
    wasOpen = false;
  });
}

document.addEventListener("visibilitychange", () => {
  listen();
  if (!document.hidden) poll();
});
