/** A folder's documents, to sort and to filter. */

import { pathOf } from "../api.js";
import { button, fill, h, liveList } from "../dom.js";
import { fieldText, folded } from "../format.js";
import { labelOf, locale, t, typeTitle } from "../language.js";
import { config, state, subscribe } from "../store.js";

const ROWS_AT_ONCE = 100;
const COLUMNS = ["fileName", "documentType", "date", "seller", "total"];

/** Kept from one view to the next, so that stepping through documents follows the table. */
const choice = { folder: "", column: "", descending: false, text: "", type: "" };

/** @type {(result: Summary, column: string) => string} */
function cellText(result, column) {
  if (column === "documentType") return typeTitle(result.documentType);
  return column === "fileName" ? result.fileName : fieldText(result, column);
}

/** @param {Summary} result */
function searchable({ fileName, fields }) {
  const values = Object.values(fields).flatMap((field) =>
    field ? [field.value, field.value.replace(".", ",")] : [],
  );
  return folded([fileName, ...values].join(" "));
}

/** The results as the table shows them. */
export function visibleResults() {
  if (choice.folder !== state.folder) {
    Object.assign(choice, { folder: state.folder, column: "", text: "", type: "" });
  }
  const { column, descending, type } = choice;
  const words = folded(choice.text).split(/\s+/).filter(Boolean);
  const kept = state.results.filter(
    (each) =>
      (!type || each.documentType === type) &&
      words.every((word) => searchable(each).includes(word)),
  );
  if (!column) return kept;
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  /** @param {Summary} result */
  const key = (result) => result.fields[column]?.value ?? cellText(result, column);
  return kept.sort((one, other) => {
    const [a, b] = [key(one), key(other)];
    if (!a || !b) return Number(!a) - Number(!b);
    return (column === "total" ? Number(a) - Number(b) : compare(a, b)) * (descending ? -1 : 1);
  });
}

/** @param {[Summary, boolean]} item with whether a check concerns it */
function row([result, isFlagged]) {
  const src = `api/${pathOf(result)}/pages/1/image?size=thumbnail`;
  const thumbnail = h("img", { loading: "lazy", src, alt: "", width: 36, height: 48 });
  const remarks = [
    result.pageCount > 1 && h("small", {}, t.pages(result.pageCount)),
    (isFlagged || result.warnings.length > 0) && h("small", { class: "badge warning" }, t.toCheck),
  ];
  const name = h("span", {}, h("bdi", {}, result.fileName), ...remarks);
  const link = h("a", { href: `#/${pathOf(result)}` }, thumbnail, name);
  const cells = COLUMNS.slice(1).map((column) =>
    h("td", { class: column }, cellText(result, column)),
  );
  return h("tr", {}, h("td", { class: "fileName" }, link), ...cells);
}

/** @param {AbortSignal} signal */
export function table(signal) {
  let limit = ROWS_AT_ONCE;
  let version = "";
  const body = h("tbody");
  const setRows = liveList(body, row, ([result, isFlagged]) => [
    result.jobId,
    result.fileHash,
    result.fields,
    result.documentType,
    result.warnings.length,
    isFlagged,
  ]);
  const count = h("p", { class: "muted", role: "status" });
  const showMore = () => {
    limit += ROWS_AT_ONCE;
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
    limit = ROWS_AT_ONCE;
    draw();
  }
  visibleResults();
  const label = { placeholder: t.filter, "aria-label": t.filter };
  const filter = h("input", { type: "search", value: choice.text, ...label });
  filter.addEventListener("input", () => choose({ text: filter.value }));
  const types = h("select", { "aria-label": labelOf("field.documentType") });
  const options = [
    ["", t.allTypes],
    ...Object.keys(config.paperTypes).map((name) => [name, typeTitle(name)]),
  ];
  fill(
    types,
    ...options.map(([value, name]) =>
      h("option", { value, selected: value === choice.type }, name),
    ),
  );
  types.addEventListener("change", () => choose({ type: types.value }));
  const headings = COLUMNS.map((column) => {
    const sort = () =>
      choose({ column, descending: choice.column === column && !choice.descending });
    return h(
      "th",
      { scope: "col", class: column },
      button(column === "fileName" ? t.document : labelOf(`field.${column}`), sort),
    );
  });
  const grid = h("table", { class: "documents" }, h("thead", {}, h("tr", {}, ...headings)), body);
  const section = h(
    "section",
    { hidden: true },
    h("div", { class: "tools" }, filter, types, count),
    grid,
    more,
  );

  function draw() {
    const shown = visibleResults();
    const flagged = new Set(state.checks.flatMap((check) => check.fileHashes));
    setRows(shown.slice(0, limit).map((each) => [each, flagged.has(each.fileHash)]));
    const order = choice.descending ? "descending" : "ascending";
    headings.forEach((heading, index) => {
      heading.ariaSort = COLUMNS[index] === choice.column ? order : null;
    });
    count.textContent = t.documents(shown.length);
    more.hidden = shown.length <= limit;
    section.hidden = !state.results.length;
  }
  subscribe(() => {
    if (version !== state.version) draw();
    version = state.version;
  }, signal);
  return section;
}
