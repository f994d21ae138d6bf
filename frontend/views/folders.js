import { call } from "../api.js";
import { button, h } from "../dom.js";
import { w } from "../language.js";
import { ask, told } from "../parts/dialogs.js";
import { heading } from "../parts/heading.js";

/** @param {Folder} folder */
const open = (folder) => location.assign(`#/folders/${folder.folderHash}`);

/**
 * @param {string} title
 * @param {string} verb
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} save
 */
export function askForName(title, verb, value, save) {
  const input = h("input", { value, required: true, maxlength: 200, pattern: ".*\\S.*" });
  ask({ title, verb, action: () => save(input.value) }, h("label", {}, w.folderName, input));
  input.select();
}

/** @param {Folder} folder */
function card({ folderHash, name, documentCount, hasPending }) {
  const count = h("span", { class: "muted" }, w.documents(documentCount));
  const busy = hasPending && h("small", { class: "badge" }, w.doing.read);
  return h(
    "li",
    {},
    h("a", { class: "card", href: `#/folders/${folderHash}` }, h("strong", {}, name), count, busy),
  );
}

/** @param {Visit} visit */
export async function foldersView({ signal }) {
  /** @type {{folders: Folder[]}} */
  const { folders } = await call("folders", { signal });
  /** @param {string} name */
  const create = (name) => call("folders", { method: "POST", json: { name } }).then(open);
  const add = button(w.newFolder, () => askForName(w.newFolder, w.create, "", create), {
    class: "primary",
  });
  if (folders.length) {
    return h(
      "section",
      {},
      heading(null, w.folders, add),
      h("ul", { class: "folders" }, ...folders.map(card)),
    );
  }
  const sample = button(
    w.trySample,
    told(() => call("sample", { method: "POST" }).then(open)),
  );
  return h(
    "section",
    { class: "empty" },
    h("img", { src: "static/icon.svg", alt: "", width: 64, height: 64 }),
    h("h1", {}, w.welcome),
    h("p", {}, w.introduction),
    h("div", { class: "actions" }, add, sample),
    h("p", { class: "muted" }, w.sampleIsInvented),
  );
}
