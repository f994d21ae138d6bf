import { call } from "../api.js";
import { showDialog, toastOnError } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { labelOf, t } from "../language.js";
import { follow, pollLater } from "../store.js";

/** No event tells of a new folder, so the list is also asked for while nothing is being read. */
const IDLE_INTERVALS = 6;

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

function newFolderButton() {
  /** @param {string} name */
  const create = (name) => call("folders", { method: "POST", json: { name } }).then(open);
  return button(t.newFolder, () => askForName(t.newFolder, t.create, "", create), {
    class: "primary",
  });
}

function welcome() {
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
    h("div", { class: "actions" }, newFolderButton(), sample),
    h("p", { class: "muted" }, t.sampleIsInvented),
  );
}

/** @param {Route} route */
export async function foldersView({ signal }) {
  const cards = h("ul", { class: "folders" });
  const setCards = liveList(cards, card);
  const list = h("section", {}, heading(null, t.folders, newFolderButton()), cards);
  const [view, empty] = [h("div"), welcome()];
  await follow(async () => {
    /** @type {{folders: Folder[]}} */
    const { folders } = await call("folders", { signal });
    setCards(folders);
    const wanted = folders.length ? list : empty;
    if (!wanted.parentNode) view.replaceChildren(wanted);
    if (folders.some((each) => each.hasPending)) pollLater();
    else if (!document.hidden) pollLater(IDLE_INTERVALS);
  }, signal);
  return view;
}
