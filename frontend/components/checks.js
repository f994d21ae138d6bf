/** A folder's alarms: each leads to its papers side by side, and can be settled with a note. */

import { call } from "../api.js";
import { button, h, liveList } from "../dom.js";
import { dateText } from "../format.js";
import { labelOf, t } from "../language.js";
import { mentionIn } from "../papers.js";
import { config, poll, state, subscribe } from "../store.js";
import { showDialog, toastOnError } from "./dialogs.js";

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
    class: "quiet",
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

/** @type {(title: (count: number) => string) => [Element, (checks: Check[]) => void]} */
function foldedList(title) {
  const [summary, list] = [h("summary"), h("ul", { class: "checks" })];
  const [element, setItems] = [h("details", {}, summary, list), liveList(list, checkCard)];
  return [
    element,
    (checks) => {
      setItems(checks);
      summary.textContent = title(checks.length);
      element.hidden = !checks.length;
    },
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {(check: Check) => unknown} [isWanted]
 * @param {number} [mostUnfolded]
 */
export function checkList(signal, isWanted = () => true, mostUnfolded = MOST_UNFOLDED) {
  const first = h("ul", { class: "checks" });
  const setFirst = liveList(first, checkCard);
  const [others, setOthers] = foldedList(t.andMore);
  const [settled, setSettled] = foldedList(t.settledAlarms);
  const section = h("section", { class: "alarms", "aria-label": t.alarms }, first, others, settled);
  subscribe(() => {
    const [open, dismissed] = [state.checks.filter(isWanted), state.dismissed.filter(isWanted)];
    setFirst(open.slice(0, mostUnfolded));
    setOthers(open.slice(mostUnfolded));
    setSettled(dismissed);
    section.hidden = !open.length && !dismissed.length;
  }, signal);
  return section;
}
