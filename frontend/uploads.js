/** Files on their way to the server. They go on when the view changes. */

import { apiErrorOf, call } from "./api.js";
import { language } from "./language.js";
import { config, follow, pollSoon } from "./store.js";

const AT_ONCE = 3;
/** A file that the browser can no longer read fails just as if the server were away. */
const MOST_ATTEMPTS = 4;

/**
 * @typedef {object} Upload
 * @property {number} id
 * @property {string} folder
 * @property {File} file
 * @property {"waiting" | "sending" | "known" | "refused"} stage
 * @property {number} percent
 * @property {number} attempts
 * @property {Problem} [problem]
 * @property {XMLHttpRequest} [request]
 */

/** @type {Set<Upload>} */
export const uploads = new Set();
const changes = new EventTarget();
let lastId = 0;
/** Until the server is back, or the reader has signed in again. */
export let isPaused = false;

/** @type {(listener: () => void, signal?: AbortSignal) => void} called after each change */
export const subscribeToUploads = (listener, signal) =>
  changes.addEventListener("change", listener, { signal });

const announce = () => changes.dispatchEvent(new Event("change"));

/** @param {Upload} upload */
export const isUnsent = (upload) => upload.stage !== "known";

/** @param {Upload} upload which was refused */
export const mayPass = ({ problem }) =>
  !["empty", "unsupported", "too-large", "not-found"].includes(problem?.code ?? "");

/** @param {Upload["stage"]} stage */
const inStage = (stage) => [...uploads].filter((upload) => upload.stage === stage);

/**
 * @param {string} folder
 * @param {Iterable<File>} files
 */
export function addFiles(folder, files) {
  for (const file of files) {
    if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(file.name)) continue;
    uploads.add({ id: ++lastId, folder, file, stage: "waiting", percent: 0, attempts: 0 });
  }
  advance();
}

/** @param {Upload[]} unwanted */
export function dismiss(unwanted) {
  for (const upload of unwanted) {
    uploads.delete(upload);
    upload.request?.abort();
  }
  advance();
}

/** @param {Upload[]} refused */
export function sendAgain(refused) {
  for (const upload of refused) Object.assign(upload, { stage: "waiting", attempts: 0 });
  advance();
}

/** @param {number} seconds before the server is first asked whether it is there */
function pause(seconds) {
  if (isPaused) return;
  isPaused = true;
  const paused = new AbortController();
  async function resume() {
    await call("config");
    paused.abort();
    isPaused = false;
    advance();
  }
  setTimeout(() => follow(resume, paused.signal).catch(pollSoon), seconds * 1000);
}

function advance() {
  for (const upload of inStage("waiting")) {
    if (upload.file.size > config.maxUploadBytes) refuse(upload, apiErrorOf(413, null));
    else if (!isPaused && inStage("sending").length < AT_ONCE) start(upload);
    else break;
  }
  announce();
}

/**
 * @param {Upload} upload
 * @param {Problem} problem
 */
const refuse = (upload, problem) => Object.assign(upload, { stage: "refused", problem });

/** @param {Upload} upload sent the old way, since `fetch` tells no progress */
function start(upload) {
  const request = new XMLHttpRequest();
  Object.assign(upload, { stage: "sending", percent: 0, request, attempts: upload.attempts + 1 });
  request.upload.onprogress = ({ loaded, total }) => {
    upload.percent = Math.floor((100 * loaded) / total);
    announce();
  };
  request.onload = request.onerror = () => {
    conclude(upload, request);
    pollSoon();
    advance();
  };
  const body = new FormData();
  body.append("folderHash", upload.folder);
  body.append("document", upload.file);
  request.responseType = "json";
  request.open("POST", "api/extract?create=false");
  request.setRequestHeader("Accept-Language", language);
  request.send(body);
}

/** @type {(upload: Upload, request: XMLHttpRequest) => void} */
function conclude(upload, request) {
  const { status, response } = request;
  if (status === 200 || response?.alreadyPending) upload.stage = "known";
  else if (status === 202) uploads.delete(upload);
  else {
    const problem = apiErrorOf(status, response);
    const isAway = ["offline", "unauthorized"].includes(problem.code);
    const retryAfter = Number(request.getResponseHeader("Retry-After"));
    if (retryAfter || (isAway && upload.attempts < MOST_ATTEMPTS)) {
      Object.assign(upload, { stage: "waiting", percent: 0 });
      if (retryAfter) upload.attempts = 0;
      pause(retryAfter || 0);
    } else refuse(upload, problem);
  }
}

addEventListener("beforeunload", (event) => {
  const isOwed = inStage("waiting").length + inStage("sending").length > 0;
  if (isOwed || inStage("refused").some(mayPass)) event.preventDefault();
});
