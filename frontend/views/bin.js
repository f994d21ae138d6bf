/** The bin of folders, and each folder's bin of documents. */

import { call } from "../api.js";
import { binnedDocuments, binnedFolders, mayChange } from "../bins.js";
import { runBatch } from "../components/batch.js";
import { showDialog, toast, toastOnError } from "../components/dialogs.js";
import { entryButton, entryLine } from "../components/entry-line.js";
import { restore } from "../components/filing.js";
import { backToFolder, heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { localDayText } from "../format.js";
import { t } from "../language.js";
import { follow, poll, pollWhileIdle } from "../store.js";

/** @typedef {import("../bins.js").Binned} Binned */
/** @typedef {(names: string[]) => string} Question */

/** @type {(items: Binned[], question: Question) => void} */
function askToErase(items, question) {
  /** @param {Binned} item */
  const nameOf = (item) => item.name;
  /** @param {Binned} item spared if a colleague has just restored it */
  const erase = (item) => call(`${item.path}?binned=true`, { method: "DELETE" });
  const action = () => runBatch(items, nameOf, erase).then(poll);
  showDialog(
    { title: question(items.map(nameOf)), verb: t.erase, danger: true, action, closesFirst: true },
    h("p", {}, t.cannotUndo),
  );
}

/** @type {(item: Binned, question: Question) => Element} */
function line(item, question) {
  const { path, name, documentCount, expiresAt } = item;
  const bringBack = toastOnError(async () => {
    await restore(path);
    toast(t.filing.restored([name]));
    await poll();
  });
  const count = documentCount !== undefined && `${t.documents(documentCount)} · `;
  const remark = h("span", { class: "muted" }, count, t.filing.erasedOn(localDayText(expiresAt)));
  const controls = [
    entryButton(t.filing.restore, name, bringBack),
    entryButton(t.filing.erase, name, () => askToErase([item], question)),
  ];
  return entryLine(name, remark, ...(mayChange(item) ? controls : []));
}

/**
 * @param {import("../components/heading.js").Back} back
 * @param {() => Promise<Binned[]>} load
 * @param {Question} question
 * @param {AbortSignal} signal
 */
async function binView(back, load, question, signal) {
  /** @type {Binned[]} */
  let items = [];
  const [list, remark] = [h("ul", { class: "bin" }), h("p", { class: "muted" })];
  const setLines = liveList(
    list,
    (/** @type {Binned} */ item) => line(item, question),
    (item) => [item, mayChange(item)],
  );
  const empty = button(t.filing.emptyBin, () => askToErase(items.filter(mayChange), question));
  await follow(async () => {
    items = await load();
    setLines(items);
    remark.textContent = items.length ? t.filing.binHelp : t.filing.binIsEmpty;
    empty.hidden = !items.some(mayChange);
  }, signal);
  return h("div", { class: "stack" }, heading(back, t.filing.bin, empty), remark, list);
}

/** @param {Route} route */
export function folderBinView({ signal }) {
  function load() {
    pollWhileIdle();
    return binnedFolders(signal);
  }
  return binView([t.folders, "#/"], load, t.filing.eraseFolders, signal);
}

/** @param {Route} route */
export async function documentBinView({ params: [hash], signal }) {
  const load = () => binnedDocuments(hash, signal);
  return binView(await backToFolder(hash, signal), load, t.filing.eraseDocuments, signal);
}
