/** Files that the server makes on demand. A plain link could not say why one failed. */

import { asOffline, send } from "../api.js";
import { h, unlessBusy } from "../dom.js";
import { errorText, t } from "../language.js";
import { lastingToast } from "./dialogs.js";

/** By then, the browser has taken the file. */
const KEPT_MS = 60_000;

/** @param {Response} reply */
function fileNameOf(reply) {
  const encoded = reply.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''([^;]+)/i);
  return encoded && decodeURIComponent(encoded[1]);
}

/** @type {(path: string, json: unknown, name: string) => Promise<void>} */
async function download(path, json, name) {
  const reply = await send(path, { method: json ? "POST" : "GET", json });
  if (reply.status === 202) throw new Error(t.notReadYet);
  const href = URL.createObjectURL(await reply.blob().catch(asOffline));
  h("a", { href, download: fileNameOf(reply) ?? name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * @param {string} label
 * @param {string} path after `api/`
 * @param {object} [options]
 * @param {() => string} [options.name] for a file that the server does not name
 * @param {() => unknown} [options.selection] what to post, if not all is wanted
 */
export function downloadLink(label, path, { name, selection } = {}) {
  async function start() {
    const remark = lastingToast(t.preparing);
    await download(path, selection?.(), name?.() ?? "").catch((error) =>
      lastingToast(`${t.downloadFailed} ${errorText(error)}`),
    );
    remark.remove();
  }
  return h("a", { href: `api/${path}`, download: true, onclick: unlessBusy(start) }, label);
}
