/** A folder's papers, to sort, to filter and to select. */

import { imageOf } from "../api.js";
import { button, fill, h, liveList, select } from "../dom.js";
import { valueText } from "../format.js";
import { labelOf, t, typeTitle } from "../language.js";
import {
  addressOf,
  alarmsOn,
  isCopy,
  isFiltered,
  isToCheck,
  sortedPapers,
  tableChoice,
  valueIn,
  visiblePapers,
} from "../papers.js";
import { paperSelection } from "../selection.js";
import { config, state, subscribe } from "../store.js";
import { pagesText, paperName } from "./boundaries.js";
import { checkBadge } from "./checks.js";
import { selectionBar } from "./selection-bar.js";
import { stateBadge } from "./state-badge.js";
import { SUMMED, signedValue, sums } from "./sums.js";

const ROWS_AT_ONCE = 100;
const VALUES = ["date", "seller", "number", ...SUMMED];
const COLUMNS = ["fileName", "documentType", ...VALUES, "review"];

/** @typedef {import("../papers.js").Listed} Listed */

/** @type {(paper: PaperSummary, name: string) => Element} */
function valueCell(paper, name) {
  const isAmount = SUMMED.includes(name);
  const value = isAmount ? signedValue(paper, name) : valueIn(paper, name);
  const text = value && valueText(name, value, name === "total" ? valueIn(paper, "currency") : "");
  const isDoubt = paper.doubts.includes(name);
  return h(
    "td",
    { class: `${name}${isAmount ? " amount" : ""}` },
    isDoubt ? h("mark", { title: value ? t.notSure : t.notFound }, `${text}\u00a0?`) : text,
  );
}

/** @type {(label: string, onclick: (event: MouseEvent) => void) => HTMLInputElement} */
const checkbox = (label, onclick) => h("input", { type: "checkbox", "aria-label": label, onclick });

/** @type {(listed: Listed, selection: import("../selection.js").PaperSelection) => Element} */
function row(listed, selection) {
  const { result, paper } = listed;
  const src = `${imageOf(result, paper.pages[0])}?size=thumbnail`;
  const thumbnail = h("img", { loading: "lazy", src, alt: "", width: 30, height: 40 });
  const pages = result.papers.length > 1 ? pagesText(paper) : t.pages(result.pageCount);
  const remarks = [
    result.pageCount > 1 && h("small", {}, pages),
    result.warnings.some((each) => !each.page || paper.pages.includes(each.page)) &&
      h("small", { class: "badge warning" }, t.hasWarning),
    paper.doubts.includes("parties") &&
      h("small", {}, h("mark", { title: t.notSure }, `${t.rowsTitle.parties}\u00a0?`)),
    ...alarmsOn(listed).map(checkBadge),
  ];
  const name = h("span", {}, h("bdi", {}, result.fileName), ...remarks);
  const link = h("a", { href: addressOf(listed, isToCheck(listed)) }, thumbnail, name);
  const box = checkbox(t.filing.select(paperName(listed)), ({ shiftKey }) =>
    selection.toggle(listed, shiftKey),
  );
  return h(
    "tr",
    { class: isCopy(listed) && "copy" },
    h("td", { class: "tick" }, h("label", {}, box)),
    h("td", { class: "fileName" }, link),
    h("td", { class: "documentType" }, typeTitle(paper.type)),
    ...VALUES.map((column) => valueCell(paper, column)),
    h("td", { class: "review" }, stateBadge(paper.review)),
  );
}

/** @param {string} column */
const columnTitle = (column) =>
  ({ fileName: t.document, review: t.state })[column] ?? labelOf(`field.${column}`);

/**
 * @param {FolderDetails["sales"]} sales
 * @param {Route} route
 */
export function table(sales, { signal, kept }) {
  const choice = tableChoice();
  kept.rows ??= ROWS_AT_ONCE;
  const body = h("tbody");
  kept.selected ??= new Set();
  const selection = paperSelection(kept.selected, drawSelection);
  const allBox = checkbox(t.filing.selectAll, () => selection.setAll(allBox.checked));
  const bar = selectionBar(selection, allBox);
  /** @type {Listed[]} */
  let shown = [];
  const drawRow = (/** @type {Listed} */ listed) => row(listed, selection);
  const setRows = liveList(body, drawRow, (listed) => [
    listed.result.jobId,
    listed.result.fileHash,
    listed.result.fileName,
    listed.result.warnings.length,
    listed.paper,
    alarmsOn(listed).map((check) => check.code),
  ]);
  const count = h("p", { class: "muted", role: "status" });
  const totals = h("ul", { class: "sums", "aria-label": t.sums });
  const showMore = () => {
    kept.rows += ROWS_AT_ONCE;
    draw();
  };
  const more = button(t.showMore, showMore);
  const observer = new IntersectionObserver(([seen]) => seen.isIntersecting && showMore(), {
    rootMargin: "600px",
  });
  observer.observe(more);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {Partial<typeof choice>} changes */
  function choose(changes) {
    Object.assign(choice, changes);
    kept.rows = ROWS_AT_ONCE;
    draw();
  }
  /** @type {(key: "type" | "review", label: string, options: string[][]) => Element} */
  function selector(key, label, options) {
    const onchange = () => choose({ [key]: list.value });
    const list = select(options, choice[key], { "aria-label": label, onchange });
    return list;
  }
  const label = { placeholder: t.filter, "aria-label": t.filter };
  const filter = h("input", { type: "search", value: choice.text, ...label });
  filter.addEventListener("input", () => choose({ text: filter.value }));
  const types = selector("type", labelOf("field.documentType"), [
    ["", t.allTypes],
    ...Object.keys(config.paperTypes).map((name) => [name, typeTitle(name)]),
  ]);
  const states = selector("review", t.state, [["", t.allStates], ...Object.entries(t.review)]);
  const headings = COLUMNS.map((column) => {
    const sort = () =>
      choose({ column, descending: choice.column === column && !choice.descending });
    const classes = `${column}${SUMMED.includes(column) ? " amount" : ""}`;
    return h("th", { scope: "col", class: classes }, button(columnTitle(column), sort));
  });
  const head = h("tr", {}, h("th", { class: "tick" }, h("label", {}, allBox)), ...headings);
  const grid = h("table", { class: "documents", onkeydown: onBoxKey }, h("thead", {}, head), body);
  const tools = h("div", { class: "tools" }, filter, types, states, count);
  const section = h("section", { hidden: true }, tools, totals, grid, more, bar.element);

  /** @param {KeyboardEvent} event arrows go from box to box, and Enter to what can be done */
  function onBoxKey(event) {
    const boxes = [...grid.querySelectorAll("input")];
    const rank = boxes.indexOf(/** @type {HTMLInputElement} */ (event.target));
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (rank < 0 || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) boxes[rank + step]?.focus();
    else bar.element.focus({ preventScroll: true });
  }
  function drawSelection() {
    body.querySelectorAll("input").forEach((box, index) => {
      box.checked = selection.has(shown[index]);
    });
    const ticked = selection.papers().length;
    allBox.checked = ticked > 0 && ticked === shown.length;
    allBox.indeterminate = ticked > 0 && ticked < shown.length;
    bar.update();
  }
  function draw() {
    shown = visiblePapers();
    setRows(shown.slice(0, kept.rows));
    selection.keepWithin(shown);
    drawSelection();
    fill(totals, ...sums(shown, sales));
    const order = choice.descending ? "descending" : "ascending";
    headings.forEach((heading, index) => {
      heading.ariaSort = COLUMNS[index] === choice.column ? order : null;
    });
    count.textContent = isFiltered()
      ? t.papersOf(shown.length, sortedPapers().length)
      : t.papers(shown.length);
    more.hidden = shown.length <= kept.rows;
    section.hidden = !state.results.length;
  }
  subscribe(draw, signal);
  return {
    element: section,
    /** @param {typeof sales} latest */
    setSales(latest) {
      sales = latest;
      draw();
    },
  };
}
