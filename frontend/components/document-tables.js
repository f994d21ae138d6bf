import { pathOf } from "../api.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { copy, toastOnError } from "./dialogs.js";
import { downloadLink } from "./download.js";

const ROWS_SHOWN = 50;
const TABLES_SHOWN = 50;
const NUMBER = /^[-+−]?[\d\s.,'’]*\d\s?[%€$£]?$/;

/** @typedef {Result["tables"][number]} Table */

/**
 * Each table with the rows of those that continue it.
 * @param {Table[]} tables
 */
function whole(tables) {
  /** @type {(Table & {number: number})[]} */
  const found = [];
  /** @type {Map<number, Table>} by page, the whole to which its last table belongs */
  const lasts = new Map();
  tables.forEach((table, index) => {
    const begun = table.continues && lasts.get(table.page - 1);
    if (begun) begun.rows.push(...table.rows.slice(table.headerRows));
    else found.push({ ...table, rows: [...table.rows], number: index + 1 });
    lasts.set(table.page, begun || found[found.length - 1]);
  });
  return found;
}

/** @param {string} cell as a spreadsheet will paste it, and never as a formula */
function pasted(cell) {
  const text = /^[=+\-@＝＋－＠]/.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
  return text.startsWith('"') ? `'${text}` : text;
}

/** @param {Table} table */
function grid({ rows, headerRows }) {
  /**
   * @param {string[]} row
   * @param {"th" | "td"} tag
   */
  const line = (row, tag) =>
    h(
      "tr",
      {},
      ...row.map((cell) => h(cell ? tag : "td", { class: NUMBER.test(cell) && "figure" }, cell)),
    );
  return h(
    "table",
    {},
    h("thead", {}, ...rows.slice(0, headerRows).map((row) => line(row, "th"))),
    h("tbody", {}, ...rows.slice(headerRows, ROWS_SHOWN).map((row) => line(row, "td"))),
  );
}

/**
 * @param {Result} result
 * @param {(place: Place) => void} show
 */
export function tableSection(result, show) {
  const tables = whole(result.tables);
  /**
   * @param {Table & {number: number}} table
   * @param {number} index
   */
  function item(table, index) {
    const name = t.tableOnPage(index + 1, table.page);
    const text = () => table.rows.map((row) => row.map(pasted).join("\t")).join("\n");
    const sheet = `${pathOf(result)}/tables/${table.number}.xlsx`;
    const actions = h(
      "div",
      {},
      button(
        t.copyTable,
        toastOnError(() => copy(text())),
        { class: "quiet" },
      ),
      downloadLink(t.tableAsSheet, sheet),
    );
    const title = button(name, () => show(table), { class: "quiet" });
    return h(
      "div",
      { class: "found-table" },
      h("div", { class: "tools" }, title, actions),
      h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name }, grid(table)),
      table.rows.length > ROWS_SHOWN &&
        h("p", { class: "muted" }, t.andMore(table.rows.length - ROWS_SHOWN)),
    );
  }
  const rest = tables.length - TABLES_SHOWN;
  return (
    tables.length > 0 &&
    h(
      "section",
      {},
      h("h2", {}, t.tablesTitle),
      ...tables.slice(0, TABLES_SHOWN).map(item),
      rest > 0 && h("p", { class: "muted" }, t.andMore(rest)),
    )
  );
}
