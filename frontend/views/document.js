import { call, pathOf } from "../api.js";
import { button, fill, h, shortcuts } from "../dom.js";
import { explained, w } from "../language.js";
import { activity, askToDelete } from "../parts/activity.js";
import { analysisSection } from "../parts/analysis.js";
import { checkList } from "../parts/checks.js";
import { copy, menu, told } from "../parts/dialogs.js";
import { folderNamed, heading } from "../parts/heading.js";
import { arranged } from "../parts/table.js";
import { entityList, fieldList } from "../parts/values.js";
import { viewer } from "../parts/viewer.js";
import { poll, state, subscribe } from "../store.js";
import { openInEditor } from "./editor.js";

const DOUBTFUL = 0.8;

/** @param {Summary} result what changes when it must be drawn again */
const versionOf = (result) =>
  `${result.jobId} ${Boolean(result.analysis)} ${result.warnings.length}`;

/** @param {Problem} warning */
function advice({ code, message, page, cause }) {
  if (cause)
    return h(
      "li",
      { class: "card warning" },
      `${w.analysisFailed} ${explained({ code: cause, message })}`,
    );
  const worded = /** @type {Record<string, (page: number) => string>} */ (w.advice)[code];
  return h("li", { class: "card warning", title: message }, worded?.(page ?? 1) ?? message);
}

/**
 * @param {Word[]} words
 * @param {(box: Box) => void} show
 */
function transcript(words, show) {
  return words.flatMap(({ text, box, confidence, line }, index) => {
    const doubt = confidence < DOUBTFUL;
    const word = h(
      doubt ? "mark" : "span",
      { title: doubt && w.doubtful, onclick: () => show(box) },
      text,
    );
    return [word, words[index + 1]?.line === line ? " " : "\n"];
  });
}

/**
 * @param {Result} result
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
function reading(result, query, signal) {
  const path = pathOf(result);
  const text = h("p", { class: "transcript", dir: "auto" });
  let current = 0;
  const pages = viewer(result, async (page) => {
    current = page;
    if (page > 1 || query.has("page")) history.replaceState(null, "", `#/${path}?page=${page}`);
    /** @type {{words: Word[]}} */
    const { words } = await call(`${path}/pages/${page}/words`).catch(() => ({ words: [] }));
    if (page !== current) return;
    text.replaceChildren(...transcript(words, (box) => show({ page, box })));
    pages.doubt(words.filter((word) => word.confidence < DOUBTFUL).map((word) => word.box));
  });
  /** @param {Place} place */
  function show({ page, box }) {
    if (page && box) pages.light(page, [box]);
  }
  const boxes = (query.get("boxes")?.split("_") ?? []).map((box) => box.split(",").map(Number));
  pages.light(Number(query.get("page")) || 1, /** @type {Box[]} */ (boxes));
  const [back, forward] = [() => pages.step(-1), () => pages.step(1)];
  const [zoomIn, zoomOut] = [() => pages.magnify(1), () => pages.magnify(-1)];
  shortcuts(
    { ArrowLeft: back, ArrowRight: forward, "+": zoomIn, "=": zoomIn, "-": zoomOut },
    signal,
  );

  const copyText = button(
    w.copyAll,
    told(() => copy(result.text)),
    { class: "quiet" },
  );
  const rework = button(
    w.rework,
    () => openInEditor({ title: result.fileName, content: result.text }),
    { class: "quiet" },
  );
  const panel = h(
    "div",
    { class: "stack" },
    checkList(signal, result.fileHash),
    h("ul", { class: "checks" }, ...result.warnings.map(advice)),
    h("section", {}, h("h2", {}, w.fieldsTitle), fieldList(result, show)),
    analysisSection(result, show, signal),
    h("section", {}, h("h2", {}, w.entitiesTitle), entityList(result, show)),
    h(
      "section",
      {},
      h("div", { class: "tools" }, h("h2", {}, w.textTitle), h("div", {}, copyText, rework)),
      text,
    ),
    h("p", { class: "muted with-mouse" }, w.keys),
  );
  return h("div", { class: "reading" }, pages.element, panel);
}

/**
 * @param {Entry} entry
 * @param {AbortSignal} signal
 */
function neighbours(entry, signal) {
  /** @param {number} step */
  function beside(step) {
    const results = arranged();
    return results[results.findIndex((each) => each.fileHash === entry.fileHash) + step];
  }
  /** @param {number} step */
  const go = (step) => () => beside(step) && location.assign(`#/${pathOf(beside(step))}`);
  const buttons = [button(w.previous, go(-1)), button(w.next, go(1))];
  subscribe(() => {
    [buttons[0].disabled, buttons[1].disabled] = [!beside(-1), !beside(1)];
  }, signal);
  shortcuts({ k: go(-1), j: go(1) }, signal);
  return buttons;
}

/** @param {Visit} visit */
export async function documentView({ params: [folderHash, fileHash], query, signal }) {
  const path = pathOf({ folderHash, fileHash });
  /** @type {() => Promise<Result | Pending | Failure>} */
  const load = () => call(path, { signal, accept: [422, 500] });
  const [folder, entry] = await Promise.all([folderNamed(folderHash, signal), load()]);
  const body = h("div");
  let shown = new AbortController();
  let version = "";
  signal.addEventListener("abort", () => shown.abort());

  /** @param {Result | Pending | Failure} latest */
  function draw(latest) {
    const wanted = latest.status === "done" ? versionOf(latest) : "unread";
    if (wanted === version) return;
    if (body.querySelector(".values form")) return; // A correction is being typed.
    version = wanted;
    shown.abort();
    shown = new AbortController();
    fill(
      body,
      latest.status === "done"
        ? reading(latest, query, shown.signal)
        : activity(shown.signal, fileHash),
    );
  }
  draw(entry);
  subscribe(() => {
    const listed = state.results.find((each) => each.fileHash === fileHash);
    const unread = [...state.pendingFiles, ...state.errors].find(
      (each) => each.fileHash === fileHash,
    );
    if (listed && versionOf(listed) !== version) told(() => load().then(draw))();
    else if (!listed && unread) draw(unread);
  }, signal);

  const folderAddress = `#/folders/${folderHash}`;
  const actions = menu(
    w.more,
    h("a", { href: `api/${path}/pdf`, download: true }, w.searchablePdf),
    h("a", { href: `api/${path}/original`, download: true }, w.original),
    button(
      w.readAgain,
      told(() => call(`${path}/retry`, { method: "POST" }).then(poll)),
    ),
    button(w.erase, () => askToDelete(entry, () => location.replace(folderAddress))),
  );
  const top = heading(
    [folder.name, folderAddress],
    entry.fileName,
    ...neighbours(entry, signal),
    actions,
  );
  return h("div", { class: "stack wide" }, top, body);
}
