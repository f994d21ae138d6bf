import { call, pathOf } from "../api.js";
import { activity, askToDelete } from "../components/activity.js";
import { analysisSection } from "../components/analysis.js";
import { checkList } from "../components/checks.js";
import { copy, menu, toastOnError } from "../components/dialogs.js";
import { tableSection } from "../components/document-tables.js";
import { fetchFolder, heading } from "../components/heading.js";
import { visibleResults } from "../components/table.js";
import { entityList, fieldList } from "../components/values.js";
import { viewer } from "../components/viewer.js";
import { warningList } from "../components/warnings.js";
import { button, fill, h, shortcuts } from "../dom.js";
import { t } from "../language.js";
import { poll, state, subscribe } from "../store.js";
import { openInEditor } from "./editor.js";

const DOUBTFUL = 0.8;

/** @param {Entry} entry */
const resultOf = (entry) =>
  entry.status === "processing" ? entry.earlierResult : entry.status === "done" ? entry : undefined;

/** @param {Entry} entry what changes when it must be drawn again */
function versionOf(entry) {
  const result = resultOf(entry);
  if (!result) return "unread";
  return `${entry.status} ${result.jobId} ${Boolean(result.analysis)} ${result.warnings.length}`;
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
      { title: doubt && t.doubtful, onclick: () => show(box) },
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
function resultView(result, query, signal) {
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
    t.copyAll,
    toastOnError(() => copy(result.text)),
    { class: "quiet" },
  );
  const rework = button(
    t.rework,
    () => openInEditor({ title: result.fileName, content: result.text }),
    { class: "quiet" },
  );
  const panel = h(
    "div",
    { class: "stack" },
    checkList(signal, result.fileHash),
    warningList(result.warnings),
    h("section", {}, h("h2", {}, t.fieldsTitle), fieldList(result, show)),
    analysisSection(result, show, signal),
    tableSection(result, show),
    h("section", {}, h("h2", {}, t.entitiesTitle), entityList(result, show)),
    h(
      "section",
      {},
      h("div", { class: "tools" }, h("h2", {}, t.textTitle), h("div", {}, copyText, rework)),
      text,
    ),
    h("p", { class: "muted with-mouse" }, t.keys),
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
    const results = visibleResults();
    return results[results.findIndex((each) => each.fileHash === entry.fileHash) + step];
  }
  /** @param {number} step */
  const go = (step) => () => beside(step) && location.assign(`#/${pathOf(beside(step))}`);
  const buttons = [button(t.previous, go(-1)), button(t.next, go(1))];
  subscribe(() => {
    [buttons[0].disabled, buttons[1].disabled] = [!beside(-1), !beside(1)];
  }, signal);
  shortcuts({ k: go(-1), j: go(1) }, signal);
  return buttons;
}

/** @param {Route} route */
export async function documentView({ params: [folderHash, fileHash], query, signal }) {
  const path = pathOf({ folderHash, fileHash });
  /** @type {() => Promise<Result | Pending | Failure>} */
  const load = () => call(path, { signal, accept: [422, 500] });
  const [folder, entry] = await Promise.all([fetchFolder(folderHash, signal), load()]);
  const body = h("div", { class: "stack wide" });
  let shown = new AbortController();
  let version = "";
  signal.addEventListener("abort", () => shown.abort());

  /** @param {Result | Pending | Failure} latest */
  function draw(latest) {
    const wanted = versionOf(latest);
    if (wanted === version) return;
    if (body.querySelector(".values form")) return; // A correction is being typed.
    version = wanted;
    shown.abort();
    shown = new AbortController();
    const result = /** @type {Result | undefined} */ (resultOf(latest));
    fill(
      body,
      latest.status !== "done" && activity(shown.signal, fileHash),
      result && resultView(result, query, shown.signal),
    );
  }
  draw(entry);
  subscribe(() => {
    const jobs = state.pendingFiles.filter((each) => each.kind !== "analysis");
    const listed = [...jobs, ...state.errors, ...state.results].find(
      (each) => each.fileHash === fileHash,
    );
    if (listed && versionOf(listed) !== version) toastOnError(() => load().then(draw))();
  }, signal);

  const folderAddress = `#/folders/${folderHash}`;
  const actions = menu(
    t.more,
    h("a", { href: `api/${path}/pdf`, download: true }, t.searchablePdf),
    h("a", { href: `api/${path}/markdown`, download: `${entry.fileName}.md` }, t.markdown),
    h("a", { href: `api/${path}/original`, download: true }, t.original),
    button(
      t.readAgain,
      toastOnError(() => call(`${path}/retry`, { method: "POST" }).then(poll)),
    ),
    button(t.erase, () => askToDelete(entry, () => location.replace(folderAddress))),
  );
  const top = heading(
    [folder.name, folderAddress],
    entry.fileName ?? fileHash,
    ...neighbours(entry, signal),
    actions,
  );
  return h("div", { class: "stack wide" }, top, body);
}
