/** In place of a document or a folder that is no longer at its address: what became of it. */

import { pathOf } from "../api.js";
import { binnedDocuments, binnedFolders, mayChange } from "../bins.js";
import { toastOnError } from "../components/dialogs.js";
import { restore } from "../components/filing.js";
import { fetchFolder } from "../components/heading.js";
import { button, h } from "../dom.js";
import { localDayText } from "../format.js";
import { t } from "../language.js";
import { poll } from "../store.js";

/** @type {(title: string, back: Element, ...content: import("../dom.js").Child[]) => Element} */
const screen = (title, back, ...content) =>
  h("section", { class: "empty failure" }, h("h1", {}, title), ...content, back);

/** @type {(item: import("../bins.js").Binned, back: Element) => Element} */
function binnedScreen(item, back) {
  const { name, path, expiresAt } = item;
  const bringBack = toastOnError(() => restore(path).then(poll));
  return screen(
    t.filing.isInBin(name),
    back,
    h("p", {}, t.filing.erasedOn(localDayText(expiresAt))),
    mayChange(item) && button(t.filing.restore, bringBack, { class: "primary" }),
  );
}

/**
 * @param {string} address of a view that was not found
 * @param {AbortSignal} signal
 * @returns {Promise<Element | undefined>} nothing, if no more is known
 */
export async function goneView(address, signal) {
  const [, folderHash, fileHash] = address.match(/^\/folders\/([\w-]+)(?:\/files\/(\w+))?/) ?? [];
  if (!folderHash) return undefined;
  const folderPath = `folders/${folderHash}`;
  const folder = (await binnedFolders(signal)).find(({ path }) => path === folderPath);
  if (folder) return binnedScreen(folder, h("a", { href: "#/" }, t.folders));
  if (!fileHash) return undefined;

  const { name } = await fetchFolder(folderHash, signal);
  const back = h("a", { href: `#/${folderPath}` }, name);
  const binned = await binnedDocuments(folderHash, signal);
  const found = binned.find(({ path }) => path === pathOf({ folderHash, fileHash }));
  return found ? binnedScreen(found, back) : screen(t.filing.documentHasLeft, back);
}
