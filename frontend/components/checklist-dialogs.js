/** Changing a sale's checklist: one item, a new one, or the office's own list. */

import { call } from "../api.js";
import { button, h, select } from "../dom.js";
import { language, t, typeTitle } from "../language.js";
import { sortedPapers } from "../papers.js";
import { pagesText } from "./boundaries.js";
import { showDialog, toastOnError } from "./dialogs.js";
import { problemList } from "./warnings.js";

/** @typedef {import("./checklist.js").Change} Change */

const LONGEST_MONTHS = 1200;

/**
 * The list is drawn again while a dialog is open, so the button that opened it is a new one.
 * @type {(dialog: HTMLDialogElement, ...ids: string[]) => void}
 */
function focusAfter(dialog, ...ids) {
  const first = () => ids.map((id) => document.getElementById(id)).find(Boolean);
  dialog.addEventListener("close", () => first()?.focus());
}

/** @param {ChecklistItem} item */
function paperChoice({ paper: linked }) {
  const papers = sortedPapers().map(({ result, paper }) => {
    const pages = result.papers.length > 1 && pagesText(paper);
    const label = [result.fileName, pages, typeTitle(paper.type)].filter(Boolean).join(" · ");
    return [`${result.fileHash}/${paper.id}`, label];
  });
  const chosen = linked ? `${linked.fileHash}/${linked.paper}` : "";
  return select([["", t.sale.asFound], ...papers], chosen);
}

/** @type {(item: ChecklistItem, part: ChecklistSection, change: Change) => void} */
export function askToChangeItem(item, part, change) {
  const states = /** @type {const} */ (["present", "missing", "not-needed"]).map((name) => [
    name,
    t.sale.states[name],
  ]);
  const state = select([["", t.sale.asFound], ...states], item.chosenState ?? "");
  const paper = paperChoice(item);
  const months = h("input", { type: "number", min: 1, max: LONGEST_MONTHS, value: item.months });
  const note = h("textarea", { rows: 2, maxlength: 2000 }, item.note);
  const shown = { paper: paper.value, months: months.value };

  /** A paper or a period that is left as it was goes on following the folder and the office. */
  function action() {
    const [fileHash, id] = paper.value.split("/");
    return change("PATCH", item.id, {
      state: state.value || null,
      note: note.value,
      ...(paper.value !== shown.paper && { fileHash: fileHash || null, paper: Number(id) || null }),
      ...(months.value !== shown.months && { months: Number(months.value) || null }),
    });
  }
  const takeBack = button(
    item.isAdded ? t.sale.removeItem : t.sale.resetItem,
    toastOnError(() => change("DELETE", item.id).then(() => dialog.close())),
  );
  const dialog = showDialog(
    { title: item.label, verb: t.save, action },
    h("p", { class: "muted" }, `${part.title} · ${item.reason}`),
    h("label", {}, t.state, state),
    h("label", {}, t.document, paper),
    h("label", {}, t.sale.months, months),
    h("label", {}, t.sale.note, note),
    (item.isEdited || item.isAdded) && h("div", {}, takeBack),
  );
  focusAfter(dialog, `edit-${item.id}`, `add-${part.id}`);
}

/** @type {(part: ChecklistSection, change: Change) => void} */
export function askForItem(part, change) {
  const label = h("input", { required: true, maxlength: 200, pattern: ".*\\S.*" });
  const action = () => change("POST", "", { label: label.value, section: part.id });
  const dialog = showDialog(
    { title: t.sale.addTo(part.title), verb: t.sale.add, action },
    h("label", {}, t.sale.itemLabel, label),
  );
  focusAfter(dialog, `add-${part.id}`);
}

/** @param {Change} change */
export const askToResetList = (change) =>
  showDialog(
    { title: t.sale.resetList, verb: t.sale.reset, danger: true, action: () => change("DELETE") },
    h("p", {}, t.sale.resetListDoes),
  );

/** @param {() => Promise<unknown>} onSaved */
export async function askForOfficeList(onSaved) {
  const path = `checklist?lang=${language}`;
  /** @type {OfficeChecklist} */
  const office = await call(path);
  const code = { class: "code", rows: 12, spellcheck: "false", autocapitalize: "off" };
  const text = h("textarea", { ...code, placeholder: t.sale.officeExample }, office.text);
  const label = { readonly: true, "aria-label": t.sale.shippedList };
  const shipped = h("textarea", { ...code, ...label }, office.shipped);
  const save = () => ({ method: "PUT", json: { text: text.value } });
  const action = () => call(path, text.value.trim() ? save() : { method: "DELETE" }).then(onSaved);
  const dialog = showDialog(
    { title: t.sale.officeList, verb: t.save, action },
    h("p", { class: "muted" }, t.sale.officeListDoes),
    office.warnings.length > 0 && problemList(office.warnings),
    h("label", {}, t.sale.officeChanges, text),
    h("details", {}, h("summary", {}, t.sale.shippedList), shipped),
  );
  dialog.classList.add("large");
}
