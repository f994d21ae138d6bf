/** The papers of the folder in view, and which of them the table shows. */

import { pathOf } from "./api.js";
import { matcherFor } from "./filter.js";
import { locale, t, typeTitle } from "./language.js";
import { config, state } from "./store.js";

const REVIEW_ORDER = ["to-check", "sure", "approved"];

/** @typedef {{result: Summary, paper: PaperSummary}} Listed */

const noChoice = () => ({ column: "", descending: false, text: "", type: "", review: "" });
/**
 * By folder. Kept from one view to the next, so that stepping through papers follows the table.
 * @type {Record<string, ReturnType<typeof noChoice>>}
 */
const choices = Object.create(null);

export function tableChoice() {
  choices[state.folder] ??= noChoice();
  return choices[state.folder];
}

export function isFiltered() {
  const { text, type, review } = tableChoice();
  return Boolean(text.trim() || type || review);
}

/** @type {(paper: PaperSummary, name: string) => string} */
export const valueIn = (paper, name) => paper.fields[name]?.value ?? "";

/**
 * A paper goes by its first page, which stays when a boundary before it moves.
 * @type {(listed: Listed) => string}
 */
export const keyOf = ({ result, paper }) => `${result.fileHash}/${paper.pages[0]}`;

/** @type {(listed: Listed, isReview?: boolean) => string} */
export const addressOf = ({ result, paper }, isReview = false) =>
  `#/${pathOf(result)}?page=${paper.pages[0]}${isReview ? "&review" : ""}`;

/** @type {(listed: Listed) => boolean} */
export const isToCheck = ({ paper }) => paper.review === "to-check";

/** @type {(papers: Listed[]) => Summary[]} each once */
export const documentsOf = (papers) => [...new Set(papers.map(({ result }) => result))];

export const holdsADeed = () =>
  state.results.some(({ papers }) => papers.some(({ type }) => type === "deed"));

/** @type {(check: Check, listed: Listed) => CheckedPaper | undefined} */
export const mentionIn = (check, { result, paper }) =>
  check.details.papers.find(
    (each) =>
      each.folderHash === result.folderHash &&
      each.fileHash === result.fileHash &&
      each.paper === paper.id,
  );

/** @param {Listed} listed one of each kind that marks it, or that marks none of its papers */
export function alarmsOn(listed) {
  const alarms = state.checks.filter((check) => {
    const mention = mentionIn(check, listed);
    return mention && (mention.marked || !check.details.papers.some((each) => each.marked));
  });
  const byCode = new Map(alarms.map((check) => [check.code, check]));
  // It points at the deed that asks for the paper, which would seem to be missing itself.
  byCode.delete("missing-document");
  return [...byCode.values()];
}

/** @type {(listed: Listed) => boolean} a duplicate that is counted elsewhere */
export const isCopy = (listed) =>
  state.checks.some((check) => check.code === "duplicate" && mentionIn(check, listed)?.marked);

/** @type {(listed: Listed, column: string) => string} */
function sortKey({ result, paper }, column) {
  if (column === "review") return String(REVIEW_ORDER.indexOf(paper.review));
  if (column === "documentType") return typeTitle(paper.type);
  return column === "fileName" ? result.fileName : valueIn(paper, column);
}

/** Every paper, in the table's order. */
export function sortedPapers() {
  const { column, descending } = tableChoice();
  const papers = state.results.flatMap((result) =>
    result.papers.map((paper) => ({ result, paper })),
  );
  if (!column) return papers;
  const { compare } = new Intl.Collator(locale(), { numeric: true });
  const isAmount = config.fields[column] === "amount";
  return papers.sort((one, other) => {
    const [a, b] = [sortKey(one, column), sortKey(other, column)];
    if (!a || !b) return Number(!a) - Number(!b);
    return (isAmount ? Number(a) - Number(b) : compare(a, b)) * (descending ? -1 : 1);
  });
}

/** @type {(listed: Listed) => import("./filter.js").Filtered} */
function searchable({ result, paper }) {
  /** @param {boolean} areAmounts */
  const values = (areAmounts) =>
    Object.keys(paper.fields)
      .filter((name) => (config.fields[name] === "amount") === areAmounts)
      .map((name) => valueIn(paper, name));
  const names = paper.parties.flatMap((each) => [each.givenNames, each.surname, each.marriedName]);
  const labels = [typeTitle(paper.type), t.review[paper.review]];
  return {
    texts: [result.fileName, ...labels, ...values(false), ...names, ...paper.parcels],
    amounts: values(true),
    date: valueIn(paper, "date"),
    currency: valueIn(paper, "currency"),
  };
}

/** Those that the table's filters keep. */
export function visiblePapers() {
  const { text, type, review } = tableChoice();
  const matches = matcherFor(text);
  return sortedPapers().filter(
    (each) =>
      (!type || each.paper.type === type) &&
      (!review || each.paper.review === review) &&
      matches(searchable(each)),
  );
}
