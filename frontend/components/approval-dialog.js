/** Approving several papers at once. Those in doubt or under an alarm need a second yes. */

import { call, pathOf } from "../api.js";
import { h } from "../dom.js";
import { valueText } from "../format.js";
import { fieldLabel, labelOf, t } from "../language.js";
import { alarmsOn, isToCheck, keyOf, sortedPapers, valueIn } from "../papers.js";
import { poll } from "../store.js";
import { namedList, runBatch } from "./batch.js";
import { paperName } from "./boundaries.js";
import { showDialog, toast } from "./dialogs.js";

/** @typedef {import("../papers.js").Listed} Listed */

/** @type {(paper: PaperSummary, name: string) => string} */
function doubtText(paper, name) {
  if (name === "type") return labelOf("field.documentType");
  if (name === "parties") return t.rowsTitle.parties;
  const value = valueIn(paper, name);
  return `${fieldLabel(name, paper.type)} (${value ? valueText(name, value) : t.notFound})`;
}

/** @type {(listed: Listed) => string[]} */
const alarmTitles = (listed) => alarmsOn(listed).map(({ code }) => labelOf(`check.${code}.title`));

/** @param {Listed[]} papers */
function doubtsOf(papers) {
  const toCheck = papers.filter(isToCheck);
  const doubts = toCheck.flatMap(({ paper }) => paper.doubts);
  const others = papers.length - toCheck.length;
  /** @param {Listed} listed */
  const reasons = (listed) => [
    ...listed.paper.doubts.map((name) => doubtText(listed.paper, name)),
    ...alarmTitles(listed),
  ];
  return h(
    "div",
    { class: "card warning" },
    toCheck.length > 0 && h("p", {}, t.filing.inDoubt(toCheck.length, doubts.length)),
    others > 0 && h("p", {}, t.filing.underAlarm(others)),
    namedList(papers.map((listed) => [paperName(listed), reasons(listed).join(", ")])),
  );
}

/** @param {Listed} seen the server refuses if its values are no longer these */
async function approve(seen) {
  const { result, paper } = seen;
  const now = sortedPapers().find((each) => keyOf(each) === keyOf(seen));
  if (now && isToCheck(now) && !isToCheck(seen)) throw new Error(t.filing.nowInDoubt);
  const json = { review: "approved", seen: paper };
  await call(`${pathOf(result)}/papers/${paper.id}`, { method: "PATCH", json });
}

/**
 * @param {Listed[]} selected as the table shows them now
 * @param {(approved: Listed[]) => void} afterwards
 */
export function askToApprove(selected, afterwards) {
  const waiting = selected.filter(({ paper }) => paper.review !== "approved");
  const doubtful = waiting.filter((each) => isToCheck(each) || alarmsOn(each).length);
  const already = selected.length - waiting.length;
  const withDoubts = h("input", { type: "checkbox", onchange: showCount });
  const chosen = () => waiting.filter((each) => withDoubts.checked || !doubtful.includes(each));

  async function action() {
    const done = await runBatch(chosen(), paperName, approve);
    if (done.length) toast(t.filing.approved(done.length));
    afterwards(done);
    await poll();
  }
  const dialog = showDialog(
    { title: t.filing.approveTitle(waiting.length), verb: t.approve, action, closesFirst: true },
    already > 0 && h("p", { class: "muted" }, t.filing.alreadyApproved(already)),
    doubtful.length ? doubtsOf(doubtful) : h("p", {}, t.filing.noDoubt),
    doubtful.length > 0 && h("label", {}, withDoubts, t.filing.approveDoubts),
  );
  function showCount() {
    const confirm = /** @type {HTMLButtonElement} */ (dialog.querySelector(".primary"));
    const count = chosen().length;
    confirm.textContent = count ? t.filing.approveCount(count) : t.approve;
    confirm.disabled = !count;
  }
  showCount();
}
