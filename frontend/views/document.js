import { call, imageOf, pathOf } from "../api.js";
import { activity } from "../components/activity.js";
import { paperAt } from "../components/boundaries.js";
import { menu, toast, toastOnError } from "../components/dialogs.js";
import { downloadLink } from "../components/download.js";
import { askToMove, askToRename, nameOf, trashDocuments } from "../components/filing.js";
import { backToFolder, heading, retitle } from "../components/heading.js";
import { reading } from "../components/reading.js";
import { button, fill, h, shortcuts } from "../dom.js";
import { t } from "../language.js";
import { openDocument, resultOf } from "../open-document.js";
import { addressOf, isToCheck, keyOf, valueIn, visiblePapers } from "../papers.js";
import { nextToCheck, papersInReview } from "../review.js";
import { mayEdit } from "../rights.js";
import { poll, state, subscribe } from "../store.js";
import { firstUnsaved } from "../unsaved.js";

/** @typedef {import("../papers.js").Listed} Listed */

/**
 * "3 of 12" between the ways to the papers around this one: the review's, or else the table's.
 * @param {() => Listed | undefined} current
 * @param {boolean} isReview
 * @param {AbortSignal} signal
 */
function neighbours(current, isReview, signal) {
  /** @type {Listed[]} */
  let papers = [];
  let rank = -1;
  /** @param {number} step */
  const go = (step) => () =>
    papers[rank + step] && location.assign(addressOf(papers[rank + step], isReview));
  const [previous, next] = [button(t.previous, go(-1)), button(t.next, go(1))];
  const ahead = new Image();
  const position = h("strong", { id: "position", class: "position" });
  subscribe(() => {
    const listed = current();
    papers = isReview ? papersInReview() : visiblePapers();
    rank = papers.findIndex((each) => listed && keyOf(each) === keyOf(listed));
    [previous.disabled, next.disabled] = [!papers[rank - 1], !papers[rank + 1]];
    position.textContent = rank < 0 ? "" : t.rankOf(rank + 1, papers.length);
    // So that the next paper of a review shows at once.
    const following = isReview && papers.slice(rank + 1).find(isToCheck);
    const source = following && imageOf(following.result, following.paper.pages[0]);
    if (source && source !== ahead.getAttribute("src")) ahead.src = source;
  }, signal);
  shortcuts({ k: go(-1), j: go(1) }, signal);
  return [previous, position, next];
}

/** @param {Listed} approved */
async function goOnFrom(approved) {
  const { result, paper } = approved;
  const undo = toastOnError(async () => {
    const json = { review: "to-check" };
    await call(`${pathOf(result)}/papers/${paper.id}`, { method: "PATCH", json });
    await poll();
    location.assign(addressOf(approved, true));
  });
  const here = location.hash;
  await poll();
  if (location.hash !== here) return;
  const next = nextToCheck(keyOf(approved));
  const said = t.wasApproved(valueIn(paper, "seller") || result.fileName);
  toast(next ? said : `${said} ${t.allChecked}`, button(t.undo, undo));
  location.assign(next ? addressOf(next, true) : `#/folders/${state.folder}`);
}

/** @type {(entry: () => Entry, signal: AbortSignal) => Element} */
function documentMenu(entry, signal) {
  const path = pathOf(entry());
  const leave = () => signal.aborted || location.replace(`#/folders/${state.folder}`);
  const move = toastOnError(() => askToMove([entry()], { afterwards: leave }));
  return menu(
    t.more,
    downloadLink(t.searchablePdf, `${path}/pdf`),
    downloadLink(t.markdown, `${path}/markdown`, { name: () => `${entry().fileName}.md` }),
    downloadLink(t.original, `${path}/original`),
    h("a", { href: `#/${path}/history` }, t.history.title),
    button(
      t.readAgain,
      toastOnError(() => call(`${path}/retry`, { method: "POST" }).then(poll)),
      { class: "for-editors" },
    ),
    button(t.rename, () => askToRename(entry()), { class: "for-editors" }),
    button(t.filing.move, move, { class: "for-editors" }),
    button(t.filing.trash, () => trashDocuments([entry()], leave), { class: "for-editors" }),
  );
}

/** @param {Route} route */
export async function documentView({ params: [folderHash, fileHash], query, signal }) {
  const [back, opened] = await Promise.all([
    backToFolder(folderHash, signal),
    openDocument({ folderHash, fileHash }, signal),
  ]);
  const isReview = query.has("review") && mayEdit();
  const boxes = /** @type {Box[]} */ (
    (query.get("boxes")?.split("_") ?? []).map((box) => box.split(",").map(Number))
  );
  let page = Number(query.get("page"));
  function current() {
    const result = resultOf(opened.entry());
    return result && { result, paper: paperAt(result, page) };
  }
  const goOn = isReview ? () => goOnFrom(/** @type {Listed} */ (current())) : undefined;

  const [progress, body] = [activity(signal, fileHash), h("div")];
  let shown = new AbortController();
  /** @type {string | undefined} */
  let shownText;
  signal.addEventListener("abort", () => shown.abort());
  opened.subscribe(() => {
    const result = resultOf(opened.entry());
    progress.hidden = opened.entry().status === "done" || Boolean(result && isReview);
    // Values change in place. Only pages that were read anew are drawn again.
    if (result?.text === shownText || firstUnsaved()) return;
    shownText = result?.text;
    shown.abort();
    shown = new AbortController();
    page ||= result?.papers.find((paper) => paper.type !== "other")?.pages[0] ?? 0;
    fill(body, result && reading(opened, { page: page || 1, boxes, goOn }, shown.signal));
  }, signal);

  const top = heading(
    back,
    "",
    ...neighbours(current, isReview, signal),
    documentMenu(opened.entry, signal),
  );
  opened.subscribe(() => retitle(top, nameOf(opened.entry())), signal);
  return h("div", { class: "stack wide" }, top, progress, body);
}
