/** Asking for the token, over whatever is on the page, so that nothing typed is lost. */

import { refusalOf } from "../api.js";
import { h } from "../dom.js";
import { w } from "../language.js";
import { ask } from "./dialogs.js";

/** @type {Promise<unknown> | undefined} */
let asking;

/** Ends once the reader has signed in, or has given up. */
export function signIn() {
  asking ??= new Promise((resolve) => {
    const token = h("input", {
      type: "password",
      required: true,
      autocomplete: "current-password",
    });
    async function action() {
      const bytes = String.fromCharCode(...new TextEncoder().encode(token.value.trim()));
      const reply = await fetch("api/session", {
        method: "POST",
        headers: { Authorization: `Bearer ${bytes}` },
      }).catch(() => null);
      if (!reply?.ok) throw refusalOf(0, await reply?.json().catch(() => null));
    }
    const dialog = ask({ title: w.signIn, verb: w.signIn, action }, h("label", {}, w.token, token));
    dialog.addEventListener("close", () => {
      asking = undefined;
      resolve(undefined);
    });
  });
  return asking;
}
