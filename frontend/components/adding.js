/** Every way to add files: drop, paste, pick, or take a photograph. */

import { button, h } from "../dom.js";
import { t } from "../language.js";
import { mayEdit } from "../rights.js";
import { addFiles } from "../uploads.js";
import { toast } from "./dialogs.js";
import { askForUrls } from "./sources.js";

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [await new Promise((resolve, reject) => file.file(resolve, reject))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} a hundred at a time */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const each of batch)
      if (!each.name.startsWith(".")) files.push(...(await filesUnder(each)));
  }
}

/**
 * @param {string} folder
 * @param {AbortSignal} signal
 */
export function addingZone(folder, signal) {
  /**
   * @param {string} label
   * @param {Record<string, unknown>} input
   * @param {string} [kind]
   */
  function picker(label, input, kind) {
    const chooser = h("input", { type: "file", hidden: true, ...input });
    chooser.addEventListener("change", () => {
      addFiles(folder, [...(chooser.files ?? [])]);
      chooser.value = "";
    });
    return [button(label, () => chooser.click(), { class: kind }), chooser];
  }
  const buttons = h(
    "div",
    { class: "actions" },
    ...picker(t.addFiles, { multiple: true }, "primary"),
    ...picker(t.addDirectory, { webkitdirectory: true }, "with-mouse"),
    ...picker(t.takePhoto, { accept: "image/*", capture: "environment" }, "with-touch"),
    button(t.addUrls, () => askForUrls(folder)),
  );
  const zone = h(
    "div",
    { class: "drop for-editors" },
    buttons,
    h("p", { class: "with-mouse" }, t.dropHint),
  );

  /** @param {DragEvent} event */
  async function onDrop({ dataTransfer }) {
    zone.classList.remove("over");
    const entries = [...(dataTransfer?.items ?? [])].flatMap(
      (item) => item.webkitGetAsEntry() ?? [],
    );
    if (!entries.length) addFiles(folder, dataTransfer?.files ?? []);
    for (const entry of entries) {
      await filesUnder(entry).then(
        (files) => addFiles(folder, files),
        () => toast(t.cannotOpen(entry.name)),
      );
    }
  }
  if (!mayEdit()) return zone;
  addEventListener("drop", onDrop, { signal });
  addEventListener("dragover", () => zone.classList.add("over"), { signal });
  addEventListener("dragleave", () => zone.classList.remove("over"), { signal });
  addEventListener("paste", (event) => addFiles(folder, event.clipboardData?.files ?? []), {
    signal,
  });
  return zone;
}
