/** A paper's rows of one kind, such as its lines or its parties, as a grid to type in. */

import { button, fill, h } from "../dom.js";
import { amountText, sumOf } from "../format.js";
import { errorText, t } from "../language.js";
import { mayEdit } from "../rights.js";
import {
  cellText,
  cellValue,
  choicesFor,
  GRIDS,
  isBlankCell,
  rowsOf,
  sightingOf,
} from "../row-kinds.js";
import { toast, toastOnError } from "./dialogs.js";
import { lastSeen } from "./stale.js";
import { saveOnLeaving, valueInput } from "./value-input.js";

/** As the API names it: "lines 2, unitPrice". */
const REFUSED_CELL = /^\w+ (\d+), (\w+)/;

/** @typedef {import("../row-kinds.js").SavedRow} SavedRow */

/**
 * @param {import("../row-kinds.js").RowKind} kind
 * @param {import("./field-row.js").Editing} editing
 */
export function rowEditor(kind, { paper, change, show }) {
  const { columns, sum: summed, suits, isStacked } = GRIDS[kind];
  const names = Object.keys(columns);
  const body = h("tbody");
  const sum = h("small", { class: "muted" });
  const problem = h("small", { role: "alert", class: "problem" });
  // A review stops here rather than in a cell, where Enter only saves.
  const doubt = h("p", {
    class: "card warning rows-doubt",
    tabindex: -1,
    onfocus: () => show(rows[0]?.place),
  });
  /** @type {ReturnType<typeof newRow>[]} */
  let rows = [];
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();
  let changing = Promise.resolve();
  const cells = () => rows.flatMap((row) => row.cells);
  const isEdited = () => cells().some((cell) => cell.isEdited());
  const savedRows = () => ({ [kind]: paper()[kind] ?? [] });
  const seen = lastSeen(savedRows, isEdited);

  function newRow() {
    const inputs = Object.entries(columns).map(([name, valueType]) => {
      const labels = { "aria-label": t.columns[name], placeholder: isStacked && t.columns[name] };
      return valueInput(valueType, labels, choicesFor(valueType, paper()));
    });
    const remove = button("×", () => removeRow(row), {
      class: "quiet tool for-editors",
      title: t.removeRow,
      "aria-label": t.removeRow,
    });
    const tds = [...inputs.map((each) => each.element), remove].map((each) => h("td", {}, each));
    const row = {
      cells: inputs,
      element: h("tr", {}, ...tds),
      /** @type {Place} */
      place: {},
      /** @type {Record<string, Place | undefined>} of the cells that stand apart from their row */
      cellPlaces: {},
      isBlank: () => inputs.every((each) => isBlankCell(each.valueType, each.element.value)),
    };
    function light() {
      const column = inputs.findIndex((each) => each.element === document.activeElement);
      show(inputs[column]?.place() ?? row.cellPlaces[names[column]] ?? row.place);
    }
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
        const values = cells.flatMap(({ valueType, element }, column) => {
          const text = element.value.trim();
          return text ? [[names[column], cellValue(valueType, text)]] : [];
        });
        const where = place.box ? place : cells.find((cell) => cell.place())?.place();
        return { ...Object.fromEntries(values), ...where };
      });

  /** @type {(text?: string, sent?: typeof rows) => void} marks the cell that it names, if any */
  function complain(text = "", sent = []) {
    const [, number, name] = REFUSED_CELL.exec(text) ?? [];
    const row = sent[Number(number) - 1];
    const refused = row?.cells[names.indexOf(name)];
    for (const cell of cells()) cell.element.ariaInvalid = cell === refused ? "true" : null;
    fill(problem, text.replace(REFUSED_CELL, t.rowCell(rows.indexOf(row) + 1, t.columns[name])));
  }
  /** @type {(typed: object[] | null, onSaved: () => void) => Promise<void>} */
  function replace(typed, onSaved) {
    changing = change({ [kind]: typed, seen: seen.value() }, seen.saving(onSaved));
    return changing;
  }
  /** @type {(kept: typeof rows, onSaved?: () => void) => Promise<unknown>} */
  function send(kept, onSaved) {
    const receipts = kept.flatMap((row) => row.cells.map((cell) => cell.sending()));
    const sent = kept.filter((row) => !row.isBlank());
    return replace(asTyped(sent), () => {
      for (const acknowledge of receipts) acknowledge();
      onSaved?.();
    }).then(
      () => complain(),
      (error) => {
        complain(errorText(error), sent);
        problem.append(seen.choice(error, grid, save) || "");
      },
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
    const after = changing.then(savedRows);
    const undo = toastOnError(async () => change({ [kind]: before, seen: await after }));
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
    saving = saving.then(toastOnError(() => replace(null, drop)));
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
    if (!summed) return;
    const total = sumOf(saved.map((row) => row[summed.column] ?? "0"));
    const isRight = summed.gives(paper()).some((each) => each && Number(each) === Number(total));
    sum.textContent = saved.length ? t.rowsSum(amountText(total)) + (isRight ? " ✓" : "") : "";
  }
  function update() {
    const saved = rowsOf(paper(), kind);
    element.hidden = !rows.length && !saved.length && !(mayEdit() && suits(paper()));
    restoring.hidden = !paper().correctedRows?.includes(kind);
    doubt.hidden = !paper().doubts.includes(kind);
    doubt.textContent = t.rowDoubts[kind] ?? "";
    showSum(saved);
    seen.update();
    let filled = rows.filter((row) => !row.isBlank());
    if (filled.length !== saved.length) {
      if (isEdited()) return;
      fill(body);
      rows = saved.map(newRow);
      filled = rows;
    }
    filled.forEach((row, index) => {
      row.place = saved[index].box ? { page: saved[index].page, box: saved[index].box } : {};
      row.cellPlaces = { birthDate: sightingOf(paper(), saved[index].birthDate) };
      row.cells.forEach((cell, column) => {
        cell.setSaved(cellText(cell.valueType, saved[index][names[column]]));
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
  const actions = h("div", { class: "for-editors" }, restoring, add);
  const top = h("div", { class: "tools" }, h("h2", {}, t.rowsTitle[kind]), sum, actions);
  const element = h("section", { "aria-label": t.rowsTitle[kind] }, top, doubt, grid, problem);
  grid.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) save();
  });
  grid.addEventListener("reset", () => {
    if (isEdited()) return;
    complain();
    update();
  });
  return { element, control: doubt, update, save };
}
