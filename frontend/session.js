/** Who is signed in. Nothing of theirs stays in any tab once they sign out, or another signs in. */

import { apiErrorOf, call, jsonOf, send } from "./api.js";
import { t } from "./language.js";
import { me } from "./rights.js";
import { mayDropEdits } from "./unsaved.js";
import { dismiss, isUnsent, uploads } from "./uploads.js";

/** They all share one cookie. Each is told who has signed in, or with `null`, that nobody is. */
const otherTabs = new BroadcastChannel("session");
const changes = new EventTarget();

/** @param {() => void} listener */
export const onIdentified = (listener) => changes.addEventListener("change", listener);

/**
 * Loads the page anew, with nothing kept. It never ends, so that no request is then sent again in
 * the name of someone who did not make it.
 * @returns {Promise<never>}
 */
function startAfresh() {
  // With nothing unsent or unsaved, the browser does not offer to stay.
  dismiss([...uploads]);
  document.body.replaceChildren();
  document.title = "Liasse";
  sessionStorage.clear();
  // An answer that comes meanwhile may still save a draft.
  addEventListener("pagehide", () => sessionStorage.clear());
  history.replaceState(null, "", "#/");
  location.reload();
  return new Promise(() => {});
}

/** @param {Identity} identity */
async function adopt(identity) {
  const owner = identity.name ?? "";
  // A tab has no owner until there are accounts: the first takes over what was there before it.
  if ((sessionStorage.getItem("owner") ?? owner) !== owner) await startAfresh();
  if (identity.hasAccounts) sessionStorage.setItem("owner", owner);
  Object.assign(me, identity);
  changes.dispatchEvent(new Event("change"));
}

/** @param {AbortSignal} [signal] */
export const identify = (signal) => call("session", { signal }).then(adopt);

/** @param {{json: {name: string, password: string}} | {bearer: string}} proof */
export async function beginSession(proof) {
  const reply = await send("session", { method: "POST", accept: [401], ...proof });
  if (!reply.ok) throw new Error(apiErrorOf(reply.status, await jsonOf(reply)).message);
  const identity = await send("session", { accept: [401] });
  if (!identity.ok) throw new Error(t.accounts.needsCookies);
  const who = await jsonOf(identity);
  otherTabs.postMessage(who);
  await adopt(who);
}

export async function signOut() {
  if (!(await mayDropEdits())) return;
  const unsent = [...uploads].filter(isUnsent).length;
  if (unsent && !confirm(`${t.unsent(unsent)}. ${t.accounts.signOutAnyway}`)) return;
  await send("session", { method: "DELETE", accept: [401] });
  otherTabs.postMessage(null);
  await startAfresh();
}

otherTabs.addEventListener("message", ({ data: who }) => (who ? adopt(who) : startAfresh()));

// A page that the browser kept whole for its Back button has been told nothing.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !me.hasAccounts) return;
  document.body.replaceChildren();
  location.reload();
});
