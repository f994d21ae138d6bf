/** The papers of a document, and the pages on which they start. */

import { button, fill, h } from "../dom.js";
import { t, typeTitle } from "../language.js";
import { addressOf, valueIn } from "../papers.js";
import { stateBadge } from "./state-badge.js";

/** @param {PaperSummary} paper */
export const pagesText = ({ pages }) => t.pageRange(pages[0], pages[pages.length - 1]);

/** @param {import("../papers.js").Listed} listed */
export const paperName = ({ result, paper }) =>
  result.papers.length > 1 ? `${result.fileName}, ${pagesText(paper)}` : result.fileName;

/** @type {(result: Result, page: number) => Paper} */
export const paperAt = ({ papers }, page) =>
  papers.findLast((paper) => paper.pages[0] <= page) ?? papers[0];

/** @type {(result: Result, current: Paper, isReview: boolean) => Element | false} */
export function paperList(result, current, isReview) {
  /** @param {Paper} paper */
  const item = (paper) =>
    h(
      "li",
      {},
      h(
        "a",
        {
          href: addressOf({ result, paper }, isReview && paper.review === "to-check"),
          "aria-current": paper.id === current.id && "true",
        },
        h("bdi", {}, valueIn(paper, "seller") || typeTitle(paper.type)),
        h("span", {}, h("small", { class: "muted" }, pagesText(paper)), stateBadge(paper.review)),
      ),
    );
  return (
    result.papers.length > 1 &&
    h(
      "nav",
      { class: "papers", "aria-label": t.papersOfDocument },
      h("ul", {}, ...result.papers.map(item)),
    )
  );
}

/**
 * Asks first, if adding or removing the boundary before that page undoes someone's work.
 * @type {(result: Result, page: number) => boolean}
 */
export function mayMoveBoundary(result, page) {
  const [before, paper] = [paperAt(result, page - 1), paperAt(result, page)];
  const losses = [
    paper !== before && (paper.corrections || paper.correctedRows) && t.joinSetsAside,
    [before, paper].some((each) => each.review === "approved") && t.boundaryUndoesApproval,
  ].filter(Boolean);
  return !losses.length || confirm([...losses, t.goOnAnyway].join(" "));
}

/**
 * Says whose page is in view, and starts a paper there or joins it to the one before.
 * @param {(starts: number[], page: number) => unknown} setStarts
 */
export function boundaryBar(setStarts) {
  const note = h("span");
  let action = () => {};
  const toggle = button("", () => action(), { class: "quiet for-editors" });
  const element = h("div", { class: "boundary" }, note, toggle);

  /** @type {(result: Result, current: Paper, page: number) => void} */
  function update(result, current, page) {
    const starts = result.papers.map((paper) => paper.pages[0]);
    const [paper, isStart] = [paperAt(result, page), starts.includes(page)];
    const isElsewhere = paper.id !== current.id;
    const rank = t.paperOf(paper.id, starts.length);
    fill(
      note,
      isElsewhere ? h("a", { href: addressOf({ result, paper }) }, t.otherPaper(paper.id)) : rank,
    );
    element.classList.toggle("warning", isElsewhere);
    element.hidden = result.pageCount === 1;
    toggle.hidden = page === 1;
    toggle.textContent = isStart ? t.joinPrevious : t.startHere;
    const wanted = isStart ? starts.filter((each) => each !== page) : [...starts, page];
    action = () =>
      setStarts(
        wanted.sort((a, b) => a - b),
        page,
      );
  }
  return { element, update };
}
