/** Documents from the web: a list of addresses, or a folder's feeds. */

import { call } from "../api.js";
import { button, fill, h } from "../dom.js";
import { errorText, t } from "../language.js";
import { poll } from "../store.js";
import { showDialog, toastOnError } from "./dialogs.js";

/** @param {string} folderHash */
export function askForUrls(folderHash) {
  const list = h("textarea", {
    rows: 6,
    required: true,
    placeholder: "https://…",
    spellcheck: "false",
  });
  async function action() {
    const urls = list.value.split("\n");
    const { refused } = await call("fetch", { method: "POST", json: { folderHash, urls } }).catch(
      notAnAddress,
    );
    poll();
    if (!refused.length) return;
    /** @type {number[]} */
    const lines = refused.map((/** @type {any} */ each) => each.line);
    list.value = lines.map((line) => urls[line - 1]).join("\n");
    throw new Error(t.linesRefused(lines.join(", ")));
  }
  showDialog({ title: t.addUrls, verb: t.download, action }, h("label", {}, t.oneUrlALine, list));
}

/** @param {any} error */
function notAnAddress(error) {
  throw error.code === "bad-request" ? new Error(t.notAnAddress) : error;
}

/** @param {string} folderHash */
export async function askForFeeds(folderHash) {
  const path = `folders/${folderHash}/feeds`;
  const list = h("ul", { class: "hits" });
  /** @param {Feed} feed */
  function item({ url, title, lastError }) {
    const remove = () =>
      call(`${path}?${new URLSearchParams({ url })}`, { method: "DELETE" }).then(refresh);
    const problem = lastError && h("span", { class: "problem" }, errorText(lastError));
    const about = [
      h("strong", {}, title ?? url),
      title && h("small", { class: "muted" }, url),
      problem,
    ];
    return h(
      "li",
      { class: "card" },
      ...about,
      h("div", {}, button(t.unsubscribe, toastOnError(remove))),
    );
  }
  async function refresh() {
    fill(list, ...(await call(path)).feeds.map(item));
  }
  await refresh();
  const address = h("input", { type: "url", required: true, placeholder: "https://…" });
  const action = () =>
    call(path, { method: "POST", json: { url: address.value } }).then(poll, notAnAddress);
  showDialog(
    { title: t.feeds, verb: t.subscribe, action },
    list,
    h("label", {}, t.feedAddress, address),
  );
}
