import { call } from "../api.js";
import { showDialog, toastOnError } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { labelOf, t } from "../language.js";
import { follow, pollLater } from "../store.js";

/** No event tells of a new folder, so the list is also asked for while nothing is being read. */
const IDLE_INTERVALS = 6;

/**
 * Makes and opens one folder, however often it is called: an answer may be lost on its way.
 * @param {string} route
 */
function folderMaker(route) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  const folderHash = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  /** @param {string} [name] */
  return async (name) => {
    await call(route, { method: "POST", json: { name, folderHash }, accept: [409] });
    location.assign(`#/folders/${folderHash}`);
  };
}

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

const newFolderButton = () =>
  button(t.newFolder, () => askForName(t.newFolder, t.create, "", folderMaker("folders")), {
    class: "primary",
  });

function welcome() {
  const makeSample = folderMaker("sample");
  const sample = button(
    t.trySample,
    toastOnError(() => makeSample()),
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
