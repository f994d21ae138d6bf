/** Asking who is there, over whatever is on the page, so that nothing typed is lost. */

import { auth } from "../api.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { me } from "../rights.js";
import { beginSession } from "../session.js";
import { poll } from "../store.js";
import { currentPasswordInput, nameInput } from "./credentials.js";
import { showDialog } from "./dialogs.js";

/** @type {Promise<boolean> | undefined} */
let asking;

/** @param {string} text as a header can carry it */
const asBytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));

/** A name and a password, or the token. */
function proofFields() {
  const name = nameInput({ value: me.name, autocomplete: "username" });
  const [password, token] = [currentPasswordInput(), currentPasswordInput()];
  const element = h("div", { class: "inputs" });
  let byPassword = auth.wantsPassword;
  function draw() {
    const other = byPassword ? t.accounts.useToken : t.accounts.usePassword;
    fill(
      element,
      byPassword && h("label", {}, t.accounts.name, name),
      byPassword ? h("label", {}, t.password, password) : h("label", {}, t.token, token),
      auth.wantsPassword && button(other, switchProof, { class: "quiet" }),
    );
  }
  function switchProof() {
    byPassword = !byPassword;
    draw();
    element.querySelector("input")?.focus();
  }
  password.autofocus = Boolean(me.name);
  draw();
  const proof = () =>
    byPassword
      ? { json: { name: name.value, password: password.value } }
      : { bearer: asBytes(token.value.trim()) };
  return { element, proof };
}

/** Ends once the reader has signed in (true), or has given up. */
export function signIn() {
  asking ??= new Promise((resolve) => {
    const { element, proof } = proofFields();
    let isSignedIn = false;
    async function action() {
      await beginSession(proof());
      isSignedIn = true;
    }
    const dialog = showDialog({ title: t.signIn, verb: t.signIn, action }, element);
    dialog.addEventListener("close", () => {
      asking = undefined;
      auth.isDeclined = !isSignedIn;
      resolve(isSignedIn);
      if (isSignedIn) poll();
    });
  });
  return asking;
}
