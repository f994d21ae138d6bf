import { call } from "../api.js";
import { binnedFolders } from "../bins.js";
import { toastOnError } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { askForName } from "../components/name-dialog.js";
import { button, h, liveList } from "../dom.js";
import { labelOf, t } from "../language.js";
import { follow, pollLater, pollWhileIdle } from "../store.js";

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
  const question = { title: t.newFolder, verb: t.create, label: t.folderName };
  return button(t.newFolder, () => askForName(question, folderMaker("folders")), {
    class: "primary",
  });
}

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
  const toBin = h("a", { href: "#/bin" });
  await follow(async () => {
    /** @type {[{folders: Folder[]}, unknown[]]} */
    const [{ folders }, binned] = await Promise.all([
      call("folders", { signal }),
      binnedFolders(signal),
    ]);
    toBin.textContent = t.filing.binOfFolders(binned.length);
    toBin.hidden = !binned.length;
    setCards(folders);
    const wanted = folders.length ? list : empty;
    if (!wanted.parentNode) view.replaceChildren(wanted);
    if (folders.some((each) => each.hasPending)) pollLater();
    else pollWhileIdle();
  }, signal);
  return h("div", {}, view, h("p", { class: "to-bin" }, toBin));
}
