/** A folder's papers, to sort and to filter. */

import { imageOf } from "../api.js";
import { button, fill, h, liveList, select } from "../dom.js";
import { valueText } from "../format.js";
import { labelOf, t, typeTitle } from "../language.js";
import {
  addressOf,
  isCopy,
  isFiltered,
  isToCheck,
  mentionIn,
  sortedPapers,
  tableChoice,
  valueIn,
  visiblePapers,
} from "../papers.js";
import { config, state, subscribe } from "../store.js";
import { pagesText } from "./boundaries.js";
import { checkBadge } from "./checks.js";
import { stateBadge } from "./state-badge.js";
import { SUMMED, signedValue, sums } from "./sums.js";

const ROWS_AT_ONCE = 100;
const VALUES = ["date", "seller", "number", ...SUMMED];
const COLUMNS = ["fileName", "documentType", ...VALUES, "review"];

/** @typedef {import("../papers.js").Listed} Listed */

/** @param {Listed} listed one of each kind that marks it, or that marks none of its papers */
function alarmsOn(listed) {
  const alarms = state.checks.filter((check) => {
    const mention = mentionIn(check, listed);
    return mention && (mention.marked || !check.details.papers.some((each) => each.marked));
  });
  const byCode = new Map(alarms.map((check) => [check.code, check]));
  // It points at the deed that asks for the paper, which would seem to be missing itself.
  byCode.delete("missing-document");
  return [...byCode.values()];
}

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

/** @param {Listed} listed */
function row(listed) {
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
  return h(
    "tr",
    { class: isCopy(listed) && "copy" },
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
  const setRows = liveList(body, row, (listed) => [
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
  const grid = h("table", { class: "documents" }, h("thead", {}, h("tr", {}, ...headings)), body);
  const tools = h("div", { class: "tools" }, filter, types, states, count);
  const section = h("section", { hidden: true }, tools, totals, grid, more);

  function draw() {
    const shown = visiblePapers();
    setRows(shown.slice(0, kept.rows));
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
