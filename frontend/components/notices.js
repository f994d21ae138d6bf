/** The quiet notices under the bar: what is out of date, not being read, or not yet sent. */

import { button, h, liveList } from "../dom.js";
import { errorText, t } from "../language.js";
import { isLoss, state, subscribe } from "../store.js";
import { isUnsent, subscribeToUploads, uploads } from "../uploads.js";
import { signIn } from "./sign-in.js";

/** @typedef {{text: string, folder?: string, maySignIn?: boolean}} Notice */

/** @param {Notice} notice */
const noticeLine = ({ text, folder, maySignIn }) =>
  h(
    "p",
    {},
    folder ? h("a", { href: `#/folders/${folder}` }, text) : text,
    maySignIn && button(t.signIn, signIn),
  );

const setNotices = liveList(
  /** @type {Element} */ (document.getElementById("notices")),
  noticeLine,
);

/** @type {(problem: Problem) => Notice} */
function problemNotice(problem) {
  if (problem.code === "offline") return { text: t.offline };
  if (problem.code === "unauthorized") return { text: t.signedOut, maySignIn: true };
  if (problem.code === "not-found") return { text: t.erasedMeanwhile };
  return { text: `${t.outOfDate} ${errorText(problem)}` };
}

/** @returns {Notice[]} but for the folder whose own view lists them */
function unsentNotices() {
  const unsent = [...uploads].filter(isUnsent).map((each) => each.folder);
  return [...new Set(unsent)]
    .filter((folder) => location.hash !== `#/folders/${folder}`)
    .map((folder) => ({ folder, text: t.unsent(unsent.filter((each) => each === folder).length) }));
}

export function drawNotices() {
  const { noWorker } = state;
  const isTold =
    state.problem && isLoss(state.problem) && document.querySelector("main > .failure");
  const problem = isTold ? undefined : state.problem;
  const notices = problem ? [problemNotice(problem)] : noWorker ? [{ text: t.noWorker }] : [];
  setNotices([...notices, ...unsentNotices()]);
}

subscribe(drawNotices);
subscribeToUploads(drawNotices);
