import { call } from "../api.js";
import { h } from "../dom.js";

export async function foldersView() {
  /** @type {{folders: {folderHash: string, name: string}[]}} */
  const { folders } = await call("folders");
  const name = h("input", { required: true, maxlength: 200, "aria-label": "Folder name" });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const body = JSON.stringify({ name: name.value });
    location.hash = `#/folders/${(await call("folders", { method: "POST", body })).folderHash}`;
  }
  const links = folders.map((each) => h("a", { href: `#/folders/${each.folderHash}` }, each.name));
  return h(
    "section",
    {},
    h("h1", {}, "Folders"),
    h("ul", {}, ...links.map((link) => h("li", {}, link))),
    h("form", { onsubmit }, name, h("button", {}, "Create")),
  );
}
