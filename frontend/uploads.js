/** Files on their way to the server. They go on when the view changes. */

import { apiErrorOf, OFFLINE } from "./api.js";
import { language } from "./language.js";
import { announce, config, pollSoon } from "./store.js";

const AT_ONCE = 3;

/**
 * @typedef {object} Upload
 * @property {number} id
 * @property {string} folder
 * @property {File} file
 * @property {"waiting" | "sending" | "known" | "refused"} stage
 * @property {number} percent
 * @property {Problem} [problem]
 * @property {XMLHttpRequest} [request]
 */

/** @type {Set<Upload>} */
export const uploads = new Set();
let lastId = 0;

/** @param {Upload["stage"]} stage */
const inStage = (stage) => [...uploads].filter((upload) => upload.stage === stage);

/**
 * @param {string} folder
 * @param {Iterable<File>} files
 */
export function addFiles(folder, files) {
  for (const file of files) {
    if (/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(file.name)) continue;
    uploads.add({ id: ++lastId, folder, file, stage: "waiting", percent: 0 });
  }
  advance();
}

/** @param {Upload} upload */
export function dismiss(upload) {
  upload.request?.abort();
  uploads.delete(upload);
  advance();
}

/** @param {Upload} upload */
export function sendAgain(upload) {
  upload.stage = "waiting";
  advance();
}

function advance() {
  for (const upload of inStage("waiting")) {
    if (upload.file.size > config.maxUploadBytes) refuse(upload, apiErrorOf(413, null));
    else if (inStage("sending").length < AT_ONCE) start(upload);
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
  Object.assign(upload, { stage: "sending", percent: 0, request });
  request.upload.onprogress = ({ loaded, total }) => {
    upload.percent = Math.floor((100 * loaded) / total);
    announce();
  };
  request.onloadend = () => {
    const { status, response } = request;
    if (status === 200 || response?.alreadyPending) upload.stage = "known";
    else if (status === 202) uploads.delete(upload);
    else refuse(upload, status ? apiErrorOf(status, response) : OFFLINE);
    pollSoon();
    advance();
  };
  const body = new FormData();
  body.append("folderHash", upload.folder);
  body.append("document", upload.file);
  request.responseType = "json";
  request.open("POST", "api/extract");
  request.setRequestHeader("Accept-Language", language);
  request.send(body);
}

addEventListener("beforeunload", (event) => {
  if (inStage("sending").length) event.preventDefault();
});
