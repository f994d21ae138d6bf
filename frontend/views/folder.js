import { call } from "../api.js";
import { button, h } from "../dom.js";
import { language, w } from "../language.js";
import { activity } from "../parts/activity.js";
import { addingZone } from "../parts/adding.js";
import { askForAutomaticAnalysis } from "../parts/analysis.js";
import { checkList } from "../parts/checks.js";
import { ask, menu, told } from "../parts/dialogs.js";
import { folderNamed, heading } from "../parts/heading.js";
import { askForFeeds } from "../parts/sources.js";
import { table } from "../parts/table.js";
import { state, subscribe } from "../store.js";
import { dismiss, uploads } from "../uploads.js";
import { askForName } from "./folders.js";

/** @param {string} path */
function exportMenu(path) {
  const query = `lang=${language}&style=${language === "fr" ? "french" : "international"}`;
  const links = Object.entries(w.exports).map(([kind, label]) =>
    h("a", { href: `api/${path}/export.${kind}?${query}`, download: true }, label),
  );
  return menu(w.export, ...links);
}

/** @param {Visit} visit */
export async function folderView({ params: [hash], signal }) {
  const folder = await folderNamed(hash, signal);
  const path = `folders/${hash}`;

  /** @param {string} name */
  async function rename(name) {
    Object.assign(folder, await call(path, { method: "PATCH", json: { name } }));
    top.querySelector("h1")?.replaceChildren(folder.name);
  }
  async function erase() {
    for (const upload of uploads) if (upload.folder === hash) dismiss(upload);
    await call(path, { method: "DELETE" });
    location.replace("#/");
  }
  const askToErase = () =>
    ask(
      { title: w.eraseFolder(folder.name), verb: w.erase, danger: true, action: erase },
      h("p", {}, w.cannotUndo),
    );
  const top = heading(
    [w.folders, "#/"],
    folder.name,
    exportMenu(path),
    menu(
      w.more,
      button(w.rename, () => askForName(w.rename, w.save, folder.name, rename)),
      button(
        w.feeds,
        told(() => askForFeeds(hash)),
      ),
      button(w.analysisTitle, () => askForAutomaticAnalysis(folder)),
      button(w.erase, askToErase),
    ),
  );
  const empty = h("p", { class: "empty muted" }, w.emptyFolder);
  subscribe(() => {
    empty.hidden =
      !state.loaded || state.hasPending || state.results.length + state.errors.length > 0;
  }, signal);
  return h(
    "div",
    { class: "stack" },
    top,
    checkList(signal),
    addingZone(hash, signal),
    activity(signal),
    table(signal),
    empty,
  );
}
