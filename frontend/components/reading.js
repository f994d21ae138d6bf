/** A document's pages, beside the values of one of its papers and all else that was read. */

import { call, pathOf } from "../api.js";
import { button, fill, h, shortcuts } from "../dom.js";
import { t } from "../language.js";
import { resultOf } from "../open-document.js";
import { addressOf, mentionIn } from "../papers.js";
import { pickedValue } from "../picking.js";
import { poll, subscribe } from "../store.js";
import { mayDropEdits } from "../unsaved.js";
import { openInEditor } from "../views/editor.js";
import { analysisSection, disagreementList } from "./analysis.js";
import { boundaryBar, mayMoveBoundary, paperAt, paperList } from "./boundaries.js";
import { checkList, graveAlarmOn } from "./checks.js";
import { copy, toastOnError } from "./dialogs.js";
import { tableSection } from "./document-tables.js";
import { paperForm } from "./paper-form.js";
import { focusedInput } from "./value-input.js";
import { entityList } from "./values.js";
import { viewer } from "./viewer.js";
import { warningList } from "./warnings.js";
import { wordPicker } from "./word-picker.js";

const DOUBTFUL = 0.8;

/**
 * @param {Word[]} words
 * @param {(box: Box) => void} show
 */
function transcript(words, show) {
  return words.flatMap(({ text, box, confidence, line }, index) => {
    const doubt = confidence < DOUBTFUL;
    const word = h(
      doubt ? "mark" : "span",
      { title: doubt && t.doubtful, onclick: () => show(box) },
      text,
    );
    return [word, words[index + 1]?.line === line ? " " : "\n"];
  });
}

/** @type {(result: Result, text: Element) => Element} */
function textSection(result, text) {
  const quiet = { class: "quiet" };
  const copyText = toastOnError(() => copy(result.text));
  const rework = () => openInEditor({ title: result.fileName, content: result.text });
  const actions = h("div", {}, button(t.copyAll, copyText, quiet), button(t.rework, rework, quiet));
  const top = h("div", { class: "tools" }, h("h2", {}, t.textTitle), actions);
  return h("section", {}, top, text);
}

/**
 * @param {import("../open-document.js").OpenDocument} opened which has a result
 * @param {object} options
 * @param {number} options.page on which it opens; its paper is the one whose values are shown
 * @param {Box[]} options.boxes to light there
 * @param {(() => Promise<unknown>) | undefined} options.goOn in a review, leads to the next paper
 * @param {AbortSignal} signal
 */
export function reading(opened, { page: firstPage, boxes, goOn }, signal) {
  let result = /** @type {Result} */ (resultOf(opened.entry()));
  let page = firstPage;
  const paper = () => paperAt(result, firstPage);
  const text = h("p", { class: "transcript", dir: "auto" });
  const boundary = boundaryBar((starts, at) => toastOnError(() => setStarts(starts, at))());
  const pages = viewer(result, onTurn, boundary.element);
  const setWords = wordPicker(pages.sheet, (words, isClick) => {
    const input = focusedInput();
    if (!input) return;
    const value = pickedValue({ page, words, isClick }, input.valueType, result.entities);
    input.fill(value.text, value.place);
  });
  // The value keeps the focus while its words are looked for, on this page or another.
  pages.element.addEventListener("mousedown", (event) => {
    const isOnBoundary = boundary.element.contains(/** @type {Node} */ (event.target));
    if (focusedInput() && !isOnBoundary) event.preventDefault();
  });

  /** @param {Place | undefined} place */
  function show(place) {
    if (place?.page && place.box) pages.light(place.page, [place.box]);
    else pages.light(page, []);
  }
  /** @param {number} shown */
  async function onTurn(shown) {
    const isTurned = shown !== page;
    page = shown;
    setWords([]);
    boundary.update(result, paper(), page);
    if (isTurned && paper().pages.includes(page) && !signal.aborted)
      history.replaceState(null, "", `#/${pathOf(result)}?page=${page}${goOn ? "&review" : ""}`);
    /** @type {{words: Word[]}} */
    const { words } = await call(`${pathOf(result)}/pages/${page}/words`).catch(() => ({
      words: [],
    }));
    if (shown !== page) return;
    setWords(words);
    text.replaceChildren(...transcript(words, (box) => show({ page, box })));
    pages.doubt(words.filter((word) => word.confidence < DOUBTFUL).map((word) => word.box));
  }
  /** @type {(starts: number[], at: number) => Promise<void>} */
  async function setStarts(starts, at) {
    const seen = { starts: result.papers.map((each) => each.pages[0]) };
    if (!(await mayDropEdits()) || !mayMoveBoundary(result, at)) return;
    await opened.change("PUT", "papers", { starts, seen });
    await poll();
    const now = paperAt(result, at);
    const isReview = Boolean(goOn) && now.review === "to-check";
    if (now.id === paper().id || signal.aborted) return;
    // The address may already name the page in view, and would then not change.
    history.replaceState(null, "", addressOf({ result, paper: paper() }, Boolean(goOn)));
    location.assign(addressOf({ result, paper: now }, isReview));
  }

  const form = paperForm(
    {
      paper,
      show,
      alarmOn: (name) => graveAlarmOn({ result, paper: paper() }, name),
      change(changes, onSaved) {
        // Its id may be another paper's by now, if someone has moved a boundary.
        const { id, pages } = paper();
        const seen = { pages, ...changes.seen };
        return opened.change("PATCH", `papers/${id}`, { ...changes, seen }, onSaved);
      },
    },
    goOn,
    signal,
  );
  const [notes, findings] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  let drawnFindings = "";
  opened.subscribe(() => {
    result = resultOf(opened.entry()) ?? result;
    form.update();
    boundary.update(result, paper(), page);
    const warnings = result.warnings.filter(
      (each) => !each.page || paper().pages.includes(each.page),
    );
    fill(
      notes,
      paperList(result, paper(), Boolean(goOn)),
      warnings.length > 0 && warningList(warnings),
      disagreementList(result, paper(), show),
    );
    // A correction has them found again under the same job.
    const latest = JSON.stringify([result.entities, result.tables]);
    if (latest === drawnFindings) return;
    drawnFindings = latest;
    fill(
      findings,
      tableSection(result, show),
      h("section", {}, h("h2", {}, t.entitiesTitle), entityList(result, show)),
      textSection(result, text),
    );
  }, signal);
  subscribe(() => form.update(), signal);

  pages.light(firstPage, boxes);
  if (goOn) form.firstDoubt()?.setAttribute("autofocus", "");
  const [back, forward] = [() => pages.step(-1), () => pages.step(1)];
  const [zoomIn, zoomOut] = [() => pages.magnify(1), () => pages.magnify(-1)];
  shortcuts(
    { ArrowLeft: back, ArrowRight: forward, "+": zoomIn, "=": zoomIn, "-": zoomOut },
    signal,
  );
  const panel = h(
    "div",
    { class: "stack panel" },
    form.bar,
    notes,
    checkList(signal, (check) => mentionIn(check, { result, paper: paper() })),
    ...form.sections,
    analysisSection(opened, paper, show, signal),
    findings,
    h("p", { class: "muted with-mouse" }, t.keys),
  );
  return h("div", { class: "reading" }, pages.element, panel);
}
