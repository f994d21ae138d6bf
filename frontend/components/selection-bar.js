/** What can be done with the papers that are ticked. */

import { button, h } from "../dom.js";
import { t } from "../language.js";
import { documentsOf } from "../papers.js";
import { state } from "../store.js";
import { askToApprove } from "./approval-dialog.js";
import { showDialog, toastOnError } from "./dialogs.js";
import { selectionExportMenu } from "./export-menu.js";
import { askToMove, askToRename, nameOf, trashDocuments } from "./filing.js";

/**
 * @param {import("../selection.js").PaperSelection} selection
 * @param {HTMLElement} fallback which takes the focus when the bar goes
 */
export function selectionBar(selection, fallback) {
  const documents = () => documentsOf(selection.papers());

  /** Of the papers that are not ticked, but share a document with one that is. */
  function warningOfOthers() {
    const others = documents().flatMap((each) => each.papers).length - selection.papers().length;
    return others > 0 && h("p", { class: "card warning" }, t.filing.alsoTakes(others));
  }
  function trash() {
    const [chosen, warning] = [documents(), warningOfOthers()];
    if (!warning) return trashDocuments(chosen);
    const title = t.filing.trashTitle(chosen.map(nameOf));
    const action = () => trashDocuments(chosen);
    showDialog({ title, verb: t.filing.trash, action, closesFirst: true }, warning);
  }
  const move = toastOnError(() => askToMove(documents(), { remark: warningOfOthers() }));
  const approve = () => askToApprove(selection.papers(), (done) => selection.set(done, false));

  const count = h("strong", { role: "status" });
  const approving = button(t.approve, approve, { class: "primary for-editors" });
  const renaming = button(t.rename, () => askToRename(documents()[0]), { class: "for-editors" });
  const unselect = { "aria-label": t.filing.unselect, title: t.filing.unselect };
  const element = h(
    "section",
    { class: "selection", "aria-label": t.filing.selection, tabindex: -1 },
    h(
      "p",
      {},
      count,
      button("✕", () => selection.setAll(false), { class: "quiet", ...unselect }),
    ),
    h(
      "div",
      { class: "actions" },
      approving,
      renaming,
      button(t.filing.move, move, { class: "for-editors" }),
      selectionExportMenu(selection.papers),
      button(t.filing.trash, trash, { class: "for-editors" }),
    ),
  );

  function update() {
    const papers = selection.papers();
    // A button that a poll hid in the middle of its batch has dropped the focus on the body.
    const isDropped = !element.hidden && document.activeElement === document.body;
    const hadFocus = isDropped || element.contains(document.activeElement);
    count.textContent = t.filing.selected(papers.length);
    approving.hidden = papers.every(({ paper }) => paper.review === "approved");
    approving.disabled = !state.checkedVersion; // No alarm is known yet.
    renaming.hidden = documentsOf(papers).length !== 1;
    element.hidden = !papers.length;
    if (hadFocus && element.hidden) fallback.focus({ preventScroll: true });
  }
  return { element, update };
}
