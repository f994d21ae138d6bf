/** A folder's alarms: each leads to its papers side by side, and can be settled with a note. */

import { call } from "../api.js";
import { button, h, liveList } from "../dom.js";
import { dateText } from "../format.js";
import { labelOf, t } from "../language.js";
import { mentionIn } from "../papers.js";
import { config, poll, state, subscribe } from "../store.js";
import { showDialog, toastOnError } from "./dialogs.js";
import { foldedList } from "./folded-list.js";

const MOST_UNFOLDED = 4;

/** @param {Check} check */
export const checkTone = ({ code }) => config.checks[code]?.severity ?? "warning";

/**
 * A forged IBAN is well read, and must not look safe for that.
 * @type {(listed: import("../papers.js").Listed, name: string) => Check | undefined}
 */
export const graveAlarmOn = (listed, name) =>
  state.checks.find(
    (check) =>
      checkTone(check) === "danger" &&
      mentionIn(check, listed)?.marked &&
      name === (check.details.field ?? config.checks[check.code].comparedFields[0]),
  );

/** @param {Check} check */
export const checkBadge = (check) =>
  h("small", { class: `badge ${checkTone(check)}` }, labelOf(`check.${check.code}.title`));

/** @param {Check} check */
const dismissalPath = ({ id }) => `folders/${state.folder}/checks/${id}/dismiss`;

/** @param {Check} check */
function askToSettle(check) {
  const note = h("textarea", { rows: 3, maxlength: 1000, placeholder: t.noteExample });
  const action = () =>
    call(dismissalPath(check), { method: "POST", json: { note: note.value } }).then(poll);
  showDialog(
    { title: labelOf(`check.${check.code}.title`), verb: t.settle, action },
    h("p", {}, check.message),
    h("label", {}, t.settleNote, note),
  );
}

/** @param {Check | Dismissed} check */
export function checkCard(check) {
  const title = labelOf(`check.${check.code}.title`);
  const isSettled = "timestamp" in check;
  const raise = toastOnError(() => call(dismissalPath(check), { method: "DELETE" }).then(poll));
  const label = isSettled ? t.raiseAgain : t.settle;
  const action = button(label, isSettled ? raise : () => askToSettle(check), {
    class: "quiet for-editors",
    "aria-label": `${label} (${title})`,
  });
  const href = `#/folders/${state.folder}/checks/${check.id}`;
  return h(
    "li",
    { class: `card alarm ${isSettled ? "" : checkTone(check)}` },
    h("a", { href }, h("strong", {}, title)),
    action,
    h("span", {}, check.message.replaceAll(" :", "\u00a0:")),
    isSettled &&
      h("span", { class: "note" }, t.settledOn(dateText(check.timestamp)), " ", check.note),
  );
}

/** @param {(checks: Check[]) => string} title */
const foldedChecks = (title) => foldedList(title, checkCard, { class: "checks" });

/** @type {(checks: Check[]) => Check[]} */
const gravestFirst = (checks) =>
  checks.toSorted((a, b) => Number(checkTone(b) === "danger") - Number(checkTone(a) === "danger"));

/**
 * @param {AbortSignal} signal
 * @param {(check: Check) => unknown} [isWanted]
 * @param {number} [mostUnfolded]
 */
export function checkList(signal, isWanted = () => true, mostUnfolded = MOST_UNFOLDED) {
  // On a phone, several alarms would push all else off the screen: one line stands for them.
  const mayFoldAll = mostUnfolded < Infinity && matchMedia("(width < 44rem)").matches;
  const first = h("ul", { class: "checks" });
  const setFirst = liveList(first, checkCard);
  const [others, setOthers] = foldedChecks((checks) =>
    mayFoldAll
      ? t.alarmsSuchAs(checks.length, labelOf(`check.${checks[0]?.code}.title`))
      : t.otherAlarms(checks.length),
  );
  const [settled, setSettled] = foldedChecks((checks) => t.settledAlarms(checks.length));
  const awaited = h("p", { class: "muted" }, t.checking);
  const section = h(
    "section",
    { class: "alarms", "aria-label": t.alarms },
    awaited,
    first,
    others,
    settled,
  );
  subscribe(() => {
    const open = gravestFirst(state.checks.filter(isWanted));
    const dismissed = state.dismissed.filter(isWanted);
    const unfolded = mayFoldAll && open.length > 1 ? 0 : mostUnfolded;
    if (!unfolded) others.className = `folded ${checkTone(open[0])}`;
    setFirst(open.slice(0, unfolded));
    setOthers(open.slice(unfolded));
    setSettled(dismissed);
    awaited.hidden = Boolean(state.checkedVersion);
    section.hidden = awaited.hidden && !open.length && !dismissed.length;
  }, signal);
  return section;
}
