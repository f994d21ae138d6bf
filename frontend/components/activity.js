/** What is not read yet: files being sent, jobs in hand, and failures with their cure. */

import { call, pathOf } from "../api.js";
import { button, form, h, liveList } from "../dom.js";
import { detailOf, errorText, labelOf, t } from "../language.js";
import { poll, state, subscribe } from "../store.js";
import { dismiss, isPaused, mayPass, sendAgain, subscribeToUploads, uploads } from "../uploads.js";
import { toastOnError } from "./dialogs.js";
import { trashDocuments } from "./filing.js";
import { foldedList } from "./folded-list.js";

const MOST_SHOWN = 8;
const MOST_FAILURES_UNFOLDED = 3;

/** @typedef {import("../uploads.js").Upload} Upload */

/**
 * @param {string} path
 * @param {Parameters<typeof call>[1]} options
 */
const change = (path, options) => call(path, options).then(poll);

/**
 * @param {string | Element} subject
 * @param {string} tone
 * @param {Element} status
 * @param {import("../dom.js").Child[]} actions
 */
const line = (subject, tone, status, ...actions) =>
  h(
    "li",
    { class: tone },
    typeof subject === "string" ? h("strong", {}, subject) : subject,
    status,
    h("div", { class: "actions" }, ...actions),
  );

/** @param {Pending} entry */
function progressOf({ stage, kind, pagesDone, pageCount }) {
  if (stage !== "running") return t[stage];
  return pageCount
    ? t.pageOf(Math.min(pagesDone + 1, pageCount), pageCount)
    : labelOf(`job.${kind}`);
}

/** @param {Failure} entry */
function failureLine(entry) {
  const locked = entry.error.code === "encrypted";
  const label = { "aria-label": t.password, placeholder: t.password };
  const password = h("input", { type: "password", required: true, autocomplete: "off", ...label });
  const retry = () =>
    change(`${pathOf(entry)}/retry`, {
      method: "POST",
      json: locked ? { password: password.value } : {},
    });
  return line(
    entry.fileName,
    "failed",
    h("span", { title: detailOf(entry.error) }, errorText(entry.error)),
    form(
      toastOnError(retry),
      { class: "actions for-editors" },
      locked && password,
      h("button", {}, locked ? t.unlock : t.retry),
    ),
    button(t.filing.trash, () => trashDocuments([entry]), { class: "quiet for-editors" }),
  );
}

/** @type {(ended: Upload[]) => Upload[][]} those that ended in the same way go together */
function byOutcome(ended) {
  /** @param {Upload} upload */
  const outcome = ({ stage, problem }) => (stage === "known" ? stage : problem?.code);
  const outcomes = [...new Set(ended.map(outcome))];
  return outcomes.map((wanted) => ended.filter((each) => outcome(each) === wanted));
}

/** @param {Problem | undefined} problem */
const refusalText = (problem) =>
  problem?.code === "not-found" ? t.folderIsGone : errorText(problem);

/** @param {Upload[]} alike */
function endedUploadsLine(alike) {
  const [first] = alike;
  const isKnown = first.stage === "known";
  const names = alike.map((each) => each.file.name);
  const summary = h("summary", {}, h("strong", {}, t.files(names.length)));
  return line(
    names.length > 1 ? h("details", {}, summary, h("p", {}, names.join("\n"))) : names[0],
    isKnown ? "" : "failed",
    h("span", {}, isKnown ? t.alreadyThere(names.length) : refusalText(first.problem)),
    !isKnown && mayPass(first) && button(t.retry, () => sendAgain(alike)),
    button(t.dismiss, () => dismiss(alike), { class: "quiet" }),
  );
}

/**
 * A line whose progress changes in place, so that its button keeps the focus.
 * @param {string} name
 * @param {() => unknown} cancel
 */
function busyLine(name, cancel) {
  const status = h("span", {}, h("progress", { "aria-label": name }), h("span"));
  return line(name, "", status, button(t.cancel, cancel, { class: "quiet for-editors" }));
}

/**
 * @param {Element} element
 * @param {string} text
 * @param {number | undefined} share
 */
function showProgress(element, text, share) {
  const bar = element.querySelector("progress");
  if (share === undefined) bar?.removeAttribute("value");
  else bar?.setAttribute("value", String(share));
  bar?.nextElementSibling?.replaceChildren(text);
}

/**
 * @param {AbortSignal} signal
 * @param {string} [only] the hash of one document
 */
export function activity(signal, only) {
  const lists = [0, 1, 2, 3].map(() => h("ul"));
  const rest = h("p", { class: "muted" });
  const setSending = liveList(
    lists[0],
    (each) => busyLine(each.file.name, () => dismiss([each])),
    (/** @type {Upload} */ each) => each.id,
  );
  /** @param {Pending} entry */
  const cancel = (entry) =>
    toastOnError(() =>
      entry.kind === "analysis"
        ? change(`${pathOf(entry)}/analysis`, { method: "DELETE" })
        : change(`${pathOf(entry)}/cancel`, { method: "POST" }),
    );
  const setPending = liveList(
    lists[1],
    (each) => busyLine(each.fileName ?? each.fileHash, cancel(each)),
    (/** @type {Pending} */ each) => each.jobId,
  );
  const setEnded = liveList(lists[2], endedUploadsLine, (alike) =>
    alike.map((each) => [each.id, each.problem?.code]),
  );
  const setFailed = liveList(lists[3], failureLine);
  const [otherFailed, setOtherFailed] = foldedList(
    (/** @type {Failure[]} */ { length }) => t.otherFailures(length),
    failureLine,
  );

  function draw() {
    /** @param {Entry} entry */
    const isWanted = (entry) => !only || entry.fileHash === only;
    const ours = [...uploads].filter((each) => !only && each.folder === state.folder);
    const sending = ours.filter((each) => ["waiting", "sending"].includes(each.stage));
    const pending = state.pendingFiles.filter(isWanted);
    pending.sort((a, b) => Number(b.stage === "running") - Number(a.stage === "running"));
    setSending(sending.slice(0, MOST_SHOWN));
    setPending(pending.slice(0, MOST_SHOWN));
    [...lists[0].children].forEach((element, index) => {
      const { percent } = sending[index];
      showProgress(element, isPaused ? t.waitingForServer : t.sending(percent), percent / 100);
    });
    [...lists[1].children].forEach((element, index) => {
      const { stage, pagesDone, pageCount } = pending[index];
      const share = pagesDone || stage !== "running" ? pagesDone / (pageCount ?? 1) : undefined;
      showProgress(element, progressOf(pending[index]), share);
    });
    setEnded(byOutcome(ours.filter((each) => ["known", "refused"].includes(each.stage))));
    const failed = state.errors.filter(isWanted);
    setFailed(failed.slice(0, MOST_FAILURES_UNFOLDED));
    setOtherFailed(failed.slice(MOST_FAILURES_UNFOLDED));
    const hidden = sending.slice(MOST_SHOWN).length + pending.slice(MOST_SHOWN).length;
    rest.textContent = hidden ? t.andMore(hidden) : "";
  }
  subscribe(draw, signal);
  subscribeToUploads(draw, signal);
  return h("div", { class: "activity" }, lists[0], lists[1], rest, lists[2], lists[3], otherFailed);
}
