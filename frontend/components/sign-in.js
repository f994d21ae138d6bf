/** Asking for the token, over whatever is on the page, so that nothing typed is lost. */

import { apiErrorOf, auth } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { poll } from "../store.js";
import { showDialog } from "./dialogs.js";

/** @type {Promise<boolean> | undefined} */
let asking;

/** Ends once the reader has signed in (true), or has given up. */
export function signIn() {
  asking ??= new Promise((resolve) => {
    const token = h("input", {
      type: "password",
      required: true,
      autocomplete: "current-password",
    });
    let isSignedIn = false;
    async function action() {
      const bytes = String.fromCharCode(...new TextEncoder().encode(token.value.trim()));
      const reply = await fetch("api/session", {
        method: "POST",
        headers: { Authorization: `Bearer ${bytes}` },
      }).catch(() => null);
      if (!reply?.ok) throw apiErrorOf(0, await reply?.json().catch(() => null));
      isSignedIn = true;
    }
    const dialog = showDialog(
      { title: t.signIn, verb: t.signIn, action },
      h("label", {}, t.token, token),
    );
    dialog.addEventListener("close", () => {
      asking = undefined;
      auth.isDeclined = !isSignedIn;
      resolve(isSignedIn);
      if (isSignedIn) poll();
    });
  });
  return asking;
}
