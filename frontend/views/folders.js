import { call } from "../api.js";
import { showDialog, toastOnError } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { button, h } from "../dom.js";
import { labelOf, t } from "../language.js";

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
  showDialog({ title, verb, action: () => save(input.value) }, h("label", {}, t.folderName, input));
  input.select();
}

/** @param {Folder} folder */
function card({ folderHash, name, documentCount, hasPending }) {
  const count = h("span", { class: "muted" }, t.documents(documentCount));
  const busy = hasPending && h("small", { class: "badge" }, labelOf("job.read"));
  return h(
    "li",
    {},
    h("a", { class: "card", href: `#/folders/${folderHash}` }, h("strong", {}, name), count, busy),
  );
}

/** @param {Route} route */
export async function foldersView({ signal }) {
  /** @type {{folders: Folder[]}} */
  const { folders } = await call("folders", { signal });
  /** @param {string} name */
  const create = (name) => call("folders", { method: "POST", json: { name } }).then(open);
  const add = button(t.newFolder, () => askForName(t.newFolder, t.create, "", create), {
    class: "primary",
  });
  if (folders.length) {
    return h(
      "section",
      {},
      heading(null, t.folders, add),
      h("ul", { class: "folders" }, ...folders.map(card)),
    );
  }
  const sample = button(
    t.trySample,
    toastOnError(() => call("sample", { method: "POST" }).then(open)),
  );
  return h(
    "section",
    { class: "empty" },
    h("img", { src: "static/icon.svg", alt: "", width: 64, height: 64 }),
    h("h1", {}, t.welcome),
    h("p", {}, t.introduction),
    h("div", { class: "actions" }, add, sample),
    h("p", { class: "muted" }, t.sampleIsInvented),
  );
}
