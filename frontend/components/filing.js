/** Renaming documents, moving them, and putting them or their folder in the bin. */

import { call, pathOf } from "../api.js";
import { button, h, select } from "../dom.js";
import { t } from "../language.js";
import { poll, state } from "../store.js";
import { dismiss, isUnsent, uploads } from "../uploads.js";
import { runBatch } from "./batch.js";
import { showDialog, showMessage, toast, toastOnError } from "./dialogs.js";
import { askForName } from "./name-dialog.js";

const EXTENSION = /\.[a-z\d]{2,4}$/i;

/** @type {(entry: Entry) => string} */
export const nameOf = (entry) => entry.fileName ?? entry.fileHash;

/** @param {string} path of a document or a folder */
export const restore = (path) => call(`${path}/restore`, { method: "POST" });

/** @type {(entry: Entry, from: string, to: string) => Promise<unknown>} */
const move = (entry, from, to) =>
  call(pathOf({ ...entry, folderHash: from }), { method: "PATCH", json: { folderHash: to } });

/** @param {Entry} entry */
export function askToRename(entry) {
  const value = nameOf(entry);
  const input = askForName(
    { title: t.rename, verb: t.save, label: t.filing.fileName, value },
    (fileName) => call(pathOf(entry), { method: "PATCH", json: { fileName } }).then(poll),
  );
  input.setSelectionRange(0, value.replace(EXTENSION, "").length);
}

/**
 * Takes documents out of their folder, and offers to bring them back.
 * @param {Entry[]} entries
 * @param {object} change
 * @param {(entry: Entry) => Promise<unknown>} change.apply
 * @param {(entry: Entry) => Promise<unknown>} change.undo
 * @param {(names: string[]) => string} change.said
 * @param {() => void} [afterwards] if any has gone
 */
async function takeOut(entries, { apply, undo, said }, afterwards) {
  const done = await runBatch(entries, nameOf, apply);
  if (done.length) {
    const undoAll = () => runBatch(done, nameOf, undo).then(poll);
    toast(said(done.map(nameOf)), button(t.undo, undoAll));
    afterwards?.();
  }
  await poll();
}

/** @type {(entries: Entry[], afterwards?: () => void) => Promise<void>} */
export const trashDocuments = (entries, afterwards) =>
  takeOut(
    entries,
    {
      apply: (entry) => call(`${pathOf(entry)}/trash`, { method: "POST" }),
      undo: (entry) => restore(pathOf(entry)),
      said: t.filing.trashed,
    },
    afterwards,
  );

/**
 * @param {Entry[]} entries of the folder in view
 * @param {{remark?: import("../dom.js").Child, afterwards?: () => void}} options
 */
export async function askToMove(entries, { remark, afterwards }) {
  const [source, title] = [state.folder, t.filing.moveTitle(entries.map(nameOf))];
  /** @type {{folders: Folder[]}} */
  const { folders } = await call("folders");
  const others = folders.filter((each) => each.folderHash !== source && each.role === "editor");
  if (!others.length) return showMessage(title, h("p", {}, t.filing.nowhereToMove));

  const options = others.map((each) => [each.folderHash, each.name]);
  const list = select([["", t.filing.chooseFolder], ...options], "", { required: true });
  async function action() {
    const { value: target, text: name } = list.selectedOptions[0];
    await takeOut(
      entries,
      {
        apply: (entry) => move(entry, source, target),
        undo: (entry) => move(entry, target, source),
        said: (names) => t.filing.moved(names, name),
      },
      afterwards,
    );
  }
  const destination = h("label", {}, t.filing.destination, list);
  showDialog({ title, verb: t.filing.move, action, closesFirst: true }, destination, remark);
}

/** @param {Folder} folder */
export async function trashFolder({ folderHash, name }) {
  const path = `folders/${folderHash}`;
  const ours = [...uploads].filter((each) => each.folder === folderHash);
  const unsent = ours.filter(isUnsent).length;
  if (unsent && !confirm(`${t.unsent(unsent)}. ${t.filing.trashAnyway}`)) return;
  await call(`${path}/trash`, { method: "POST" });
  dismiss(ours);
  location.replace("#/");
  const undo = toastOnError(() => restore(path).then(() => location.assign(`#/${path}`)));
  toast(t.filing.trashed([name]), button(t.undo, undo));
}
