/** Whose papers a folder holds. */

import { call } from "../api.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { mayEdit } from "../rights.js";
import { poll } from "../store.js";
import { showDialog, toastOnError } from "./dialogs.js";

/** @param {FolderDetails} folder */
export function clientLine(folder) {
  let { client, proposedClient } = folder;
  const text = h("span");
  const accept = button(
    t.acceptClient,
    toastOnError(() => save(proposedClient).then(() => edit.focus())),
    { class: "for-editors" },
  );
  const edit = button("", ask, { class: "quiet for-editors" });
  const element = h("p", { class: "client" }, text, accept, edit);

  /** @param {FolderDetails} latest */
  function draw(latest) {
    ({ client, proposedClient } = latest);
    const party = client ?? (mayEdit() ? proposedClient : null);
    const name = party && (party.siren ? `${party.name} (SIREN ${party.siren})` : party.name);
    fill(text, name && (client ? t.clientIs(name) : t.isClient(name)));
    accept.hidden = Boolean(client) || !proposedClient;
    edit.textContent = client ? t.changeClient : proposedClient ? t.otherClient : t.setClient;
  }
  /** @param {Folder["client"]} wanted */
  async function save(wanted) {
    draw(await call(`folders/${folder.folderHash}`, { method: "PATCH", json: { client: wanted } }));
    poll();
  }
  function ask() {
    const name = h("input", { value: client?.name, maxlength: 200 });
    const siren = h("input", { value: client?.siren, inputmode: "numeric", maxlength: 20 });
    function action() {
      const given = { name: name.value.trim(), siren: siren.value.trim() || undefined };
      return save(given.name || given.siren ? given : null);
    }
    showDialog(
      { title: t.clientTitle, verb: t.save, action },
      h("p", { class: "muted" }, t.clientHelps),
      h("label", {}, t.clientName, name),
      h("label", {}, t.clientSiren, siren),
    );
    name.select();
  }

  draw(folder);
  return { element, update: draw };
}
