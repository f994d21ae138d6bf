/** A paper's lines, taxes or transactions, as a grid to type in. */

import { button, fill, h } from "../dom.js";
import { amountText, sumOf, typedText } from "../format.js";
import { errorText, t } from "../language.js";
import { valueIn } from "../papers.js";
import { config } from "../store.js";
import { toast, toastOnError } from "./dialogs.js";
import { saveOnLeaving, valueInput } from "./value-input.js";

/** @type {(...names: string[]) => (paper: Paper) => string[]} */
const fields =
  (...names) =>
  (paper) =>
    names.map((name) => valueIn(paper, name));

/** @param {Paper} paper */
function changeOfBalance(paper) {
  const [opening, closing] = fields("openingBalance", "closingBalance")(paper);
  return opening && closing ? [sumOf([closing, String(-Number(opening))])] : [];
}

/** @param {Paper} paper */
const isBill = (paper) => config.billTypes.includes(paper.type);

/** Each column's type of value; then the column that is added up, and what it should give. */
const GRIDS = {
  lines: {
    columns: {
      description: "text",
      quantity: "figure",
      unitPrice: "amount",
      taxRate: "figure",
      amount: "amount",
    },
    summed: "amount",
    gives: fields("net", "total"),
    suits: isBill,
  },
  taxes: {
    columns: { rate: "figure", net: "amount", tax: "amount" },
    summed: "tax",
    gives: fields("tax"),
    suits: isBill,
  },
  transactions: {
    columns: { date: "date", label: "text", amount: "amount" },
    summed: "amount",
    gives: changeOfBalance,
    suits: (/** @type {Paper} */ paper) => paper.type === "bank-statement",
  },
};

/** As the API names it: "lines 2, unitPrice". */
const REFUSED_CELL = /^\w+ (\d+), (\w+)/;

/** @typedef {Place & Record<string, any>} SavedRow */

/**
 * @param {keyof typeof GRIDS} kind
 * @param {import("./field-row.js").Editing} editing
 */
export function rowEditor(kind, { paper, change, show }) {
  const { columns, summed, gives, suits } = GRIDS[kind];
  const names = Object.keys(columns);
  const body = h("tbody");
  const sum = h("small", { class: "muted" });
  const problem = h("small", { role: "alert", class: "problem" });
  /** @type {ReturnType<typeof newRow>[]} */
  let rows = [];
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();
  const cells = () => rows.flatMap((row) => row.cells);
  const isEdited = () => cells().some((cell) => cell.isEdited());

  function newRow() {
    const inputs = Object.entries(columns).map(([name, valueType]) =>
      valueInput(valueType, { "aria-label": t.columns[name] }),
    );
    const remove = button("×", () => removeRow(row), {
      class: "quiet tool",
      title: t.removeRow,
      "aria-label": t.removeRow,
    });
    const tds = [...inputs.map((each) => each.element), remove].map((each) => h("td", {}, each));
    const row = {
      cells: inputs,
      element: h("tr", {}, ...tds),
      /** @type {Place} */
      place: {},
      isBlank: () => inputs.every((each) => !each.element.value.trim()),
    };
    const light = () =>
      show(inputs.find((each) => each.element === document.activeElement)?.place() ?? row.place);
    row.element.addEventListener("focusin", light);
    row.element.addEventListener("change", light);
    saveOnLeaving(row.element, save);
    body.append(row.element);
    return row;
  }

  /** @param {typeof rows} some */
  const asTyped = (some) =>
    some
      .filter((row) => !row.isBlank())
      .map(({ cells, place }) => {
        const texts = cells.map((cell, column) => [names[column], cell.element.value.trim()]);
        const where = place.box ? place : cells.find((cell) => cell.place())?.place();
        return { ...Object.fromEntries(texts.filter(([, text]) => text)), ...where };
      });

  /** @type {(text?: string, sent?: typeof rows) => void} marks the cell that it names, if any */
  function complain(text = "", sent = []) {
    const [, number, name] = REFUSED_CELL.exec(text) ?? [];
    const row = sent[Number(number) - 1];
    const refused = row?.cells[names.indexOf(name)];
    for (const cell of cells()) cell.element.ariaInvalid = cell === refused ? "true" : null;
    fill(problem, text.replace(REFUSED_CELL, t.rowCell(rows.indexOf(row) + 1, t.columns[name])));
  }
  /** @type {(kept: typeof rows, onSaved?: () => void) => Promise<unknown>} */
  function send(kept, onSaved) {
    const receipts = kept.flatMap((row) => row.cells.map((cell) => cell.sending()));
    const sent = kept.filter((row) => !row.isBlank());
    return change({ [kind]: asTyped(sent) }, () => {
      for (const acknowledge of receipts) acknowledge();
      onSaved?.();
    }).then(
      () => complain(),
      (error) => complain(errorText(error), sent),
    );
  }
  async function save() {
    saving = saving.then(() => isEdited() && send(rows));
    await saving;
    return !isEdited();
  }
  /** @param {string} remark on what is about to happen to the rows in view */
  function offerUndo(remark) {
    const before = asTyped(rows);
    const undo = toastOnError(() => change({ [kind]: before }));
    toast(remark, button(t.undo, undo));
  }
  function restore() {
    function drop() {
      offerUndo(t.rowsRestored);
      rows = [];
      add.focus();
      fill(body);
      complain();
    }
    saving = saving.then(toastOnError(() => change({ [kind]: null }, drop)));
  }
  /** @param {(typeof rows)[number]} row */
  function removeRow(row) {
    const others = () => rows.filter((each) => each !== row);
    function drop() {
      if (!row.isBlank()) offerUndo(t.rowRemoved);
      rows = others();
      add.focus();
      row.element.remove();
    }
    saving = saving.then(() => send(others(), drop));
  }
  function addRow() {
    rows.push(newRow());
    grid.hidden = false;
    rows.at(-1)?.cells[0].element.focus();
  }

  /** @param {SavedRow[]} saved */
  function showSum(saved) {
    const total = sumOf(saved.map((row) => row[summed] ?? "0"));
    const isRight = gives(paper()).some((each) => each && Number(each) === Number(total));
    sum.textContent = saved.length ? t.rowsSum(amountText(total)) + (isRight ? " ✓" : "") : "";
  }
  function update() {
    /** @type {SavedRow[]} */
    const saved = paper()[kind];
    element.hidden = !rows.length && !saved.length && !suits(paper());
    restoring.hidden = !paper().correctedRows?.includes(kind);
    showSum(saved);
    let filled = rows.filter((row) => !row.isBlank());
    if (filled.length !== saved.length) {
      if (isEdited()) return;
      fill(body);
      rows = saved.map(newRow);
      filled = rows;
    }
    filled.forEach((row, index) => {
      row.place = saved[index].box ? { page: saved[index].page, box: saved[index].box } : {};
      row.cells.forEach((cell, column) => {
        cell.setSaved(typedText(cell.valueType, saved[index][names[column]] ?? ""));
      });
    });
    for (const row of rows.filter((each) => !filled.includes(each)))
      for (const cell of row.cells) cell.setSaved("");
    grid.hidden = !rows.length;
  }

  const headings = Object.entries(columns).map(([name, valueType]) =>
    h("th", { scope: "col", class: valueType }, t.columns[name]),
  );
  const head = h("thead", {}, h("tr", {}, ...headings, h("td")));
  const grid = h("table", { class: `rows ${kind}`, hidden: true }, head, body);
  const add = button(t.addRow[kind], addRow, { class: "quiet" });
  const restoring = button("↺", restore, {
    class: "quiet tool",
    title: t.restore,
    "aria-label": `${t.restore} (${t.rowsTitle[kind]})`,
  });
  const actions = h("div", {}, restoring, add);
  const top = h("div", { class: "tools" }, h("h2", {}, t.rowsTitle[kind]), sum, actions);
  const element = h("section", { "aria-label": t.rowsTitle[kind] }, top, grid, problem);
  grid.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) save();
  });
  grid.addEventListener("reset", () => isEdited() || complain());
  return { element, update, save };
}
