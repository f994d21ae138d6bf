/** Approving several papers at once. Those still to check are left, unless the reader says so. */

import { call, pathOf } from "../api.js";
import { h } from "../dom.js";
import { valueText } from "../format.js";
import { fieldLabel, labelOf, t } from "../language.js";
import { isToCheck, keyOf, sortedPapers, valueIn } from "../papers.js";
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

/** @param {Listed[]} papers */
function doubtsOf(papers) {
  const count = papers.flatMap(({ paper }) => paper.doubts).length;
  return h(
    "div",
    { class: "card warning" },
    h("p", {}, t.filing.inDoubt(papers.length, count)),
    namedList(
      papers.map((listed) => [
        paperName(listed),
        listed.paper.doubts.map((name) => doubtText(listed.paper, name)).join(", "),
      ]),
    ),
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
  const toCheck = waiting.filter(isToCheck);
  const already = selected.length - waiting.length;
  const withDoubts = h("input", { type: "checkbox", onchange: showCount });
  const chosen = () => waiting.filter((each) => withDoubts.checked || !isToCheck(each));

  async function action() {
    dialog.close();
    const done = await runBatch(chosen(), paperName, approve);
    if (done.length) toast(t.filing.approved(done.length));
    afterwards(done);
    await poll();
  }
  const dialog = showDialog(
    { title: t.filing.approveTitle(waiting.length), verb: t.approve, action },
    already > 0 && h("p", { class: "muted" }, t.filing.alreadyApproved(already)),
    toCheck.length ? doubtsOf(toCheck) : h("p", {}, t.filing.noDoubt),
    toCheck.length > 0 && h("label", {}, withDoubts, t.filing.approveDoubts),
  );
  function showCount() {
    const confirm = /** @type {HTMLButtonElement} */ (dialog.querySelector(".primary"));
    const count = chosen().length;
    confirm.textContent = count ? t.filing.approveCount(count) : t.approve;
    confirm.disabled = !count;
  }
  showCount();
}
