/** One event of a history, as a sentence. */

import { pathOf } from "../api.js";
import { h } from "../dom.js";
import { labelOf, locale, t } from "../language.js";
import { state } from "../store.js";

/** @param {HistoryEvent} event */
function objectOf({ fileHash, fileName, folderHash }) {
  if (!fileHash) return state.folder ? t.history.theFolder : t.history.aFolder(folderHash ?? "");
  const href = `#/${pathOf({ folderHash: state.folder, fileHash })}`;
  if (!fileName) return h("a", { href: `${href}/history` }, t.history.goneDocument);
  return h("a", { href }, h("bdi", {}, fileName));
}

/** @param {string} name of a value, of a kind of row or of a setting */
function changeLabel(name) {
  /** @type {Record<string, string>} */
  const labels = { ...t.rowsTitle, ...t.history.settings };
  return labels[name] ?? labelOf(`field.${name}`);
}

/** @param {HistoryEvent} event */
function detailsOf({ user, via, page, fields, format, role }) {
  /** @type {Record<string, string>} */
  const roles = t.accounts.roles;
  const details = [
    fields?.map(changeLabel).join(", "),
    page && page > 1 && t.page(page),
    format?.toUpperCase(),
    role && roles[role],
    user && via === "token" && t.history.byToken,
  ];
  return details.filter(Boolean).join(" · ");
}

/** @param {HistoryEvent} event */
export function eventLine(event) {
  const { timestamp, user, via, action, member } = event;
  const author = user ?? (via ? t.history.ways[via] : t.history.someone);
  /** @type {Record<string, import("../dom.js").Child>} */
  const parts = { "{it}": objectOf(event), "{member}": h("bdi", {}, member) };
  const words = t.history.actions[action].split(/(\{\w+\})/).map((each) => parts[each] ?? each);
  const time = new Date(timestamp).toLocaleTimeString(locale(), { timeStyle: "short" });
  const details = detailsOf(event);
  return h(
    "li",
    {},
    h("time", { datetime: timestamp, class: "muted" }, time),
    h(
      "p",
      {},
      h("strong", {}, h("bdi", {}, author)),
      " ",
      ...words,
      details && h("span", { class: "muted" }, ` (${details})`),
      ".",
    ),
  );
}
