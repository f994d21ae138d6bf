/** Documents from the web: a list of addresses, or a folder's feeds. */

import { call } from "../api.js";
import { button, fill, h } from "../dom.js";
import { errorText, t } from "../language.js";
import { poll } from "../store.js";
import { showDialog, toast, toastOnError } from "./dialogs.js";

const LINES_NAMED = 10;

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
    const request = { method: "POST", json: { folderHash, urls } };
    const { refused, refusedCount } = await call("fetch?create=false", request).catch(reworded);
    poll();
    if (!refused.length) return;
    /** @type {number[]} */
    const lines = refused.map((/** @type {any} */ each) => each.line);
    // Only so many are listed: whatever follows the last may hold more.
    const unlisted = refusedCount > lines.length ? urls.slice(Math.max(...lines)) : [];
    list.value = [...lines.map((line) => urls[line - 1]), ...unlisted].join("\n");
    const more = refusedCount > LINES_NAMED ? "…" : "";
    throw new Error(t.linesRefused(lines.slice(0, LINES_NAMED).join(", ") + more));
  }
  showDialog({ title: t.addUrls, verb: t.download, action }, h("label", {}, t.oneUrlALine, list));
}

/** @param {any} error whose usual text would speak of a file, or of the request's keys */
function reworded(error) {
  if (error.code === "too-large" && error.message) throw new Error(error.message);
  throw error.code === "bad-request" ? new Error(t.notAnAddress) : error;
}

/** @param {string} folderHash */
export async function askForFeeds(folderHash) {
  const path = `folders/${folderHash}/feeds`;
  const list = h("ul", { class: "hits" });
  /** @param {Feed} feed */
  function item({ url, title, lastPolled, lastError, waitingEntries }) {
    const remove = () =>
      call(`${path}?${new URLSearchParams({ url })}`, { method: "DELETE" })
        .then(refresh)
        .then(poll);
    const problem = lastError && h("span", { class: "problem" }, errorText(lastError));
    const about = [
      h("strong", {}, title ?? url),
      title && h("small", { class: "muted" }, url),
      problem,
      lastPolled ? null : h("span", { class: "muted" }, t.feedUnchecked),
      waitingEntries ? h("span", { class: "muted" }, t.entriesWaiting(waitingEntries)) : null,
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
  const status = h("p", { role: "status", class: "muted" });
  async function action() {
    fill(status, t.checkingFeed);
    const request = { method: "POST", json: { url: address.value } };
    const feed = await call(`${path}?create=false&wait=20`, request)
      .catch(reworded)
      .finally(() => fill(status));
    poll();
    toast(feed.lastPolled ? t.subscribed(feed.title ?? feed.url) : t.feedUnchecked);
  }
  showDialog(
    { title: t.feeds, verb: t.subscribe, action },
    list,
    h("label", {}, t.feedAddress, address),
    status,
  );
}
