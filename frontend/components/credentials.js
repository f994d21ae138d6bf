/** The inputs for names and passwords, marked so that a password manager knows which is which. */

import { h } from "../dom.js";
import { t } from "../language.js";

/** @param {Record<string, unknown>} attributes */
export const nameInput = (attributes) =>
  h("input", { required: true, autocapitalize: "none", spellcheck: "false", ...attributes });

export const currentPasswordInput = () =>
  h("input", { type: "password", required: true, autocomplete: "current-password" });

/** Typed twice, since a slip would lock its user out. */
export function newPassword() {
  const [first, again] = [0, 1].map(() =>
    h("input", { type: "password", required: true, autocomplete: "new-password" }),
  );
  return {
    labels: [
      h("label", {}, t.accounts.newPassword, first),
      h("label", {}, t.accounts.again, again),
    ],
    value() {
      if (first.value !== again.value) throw new Error(t.accounts.passwordsDiffer);
      return first.value;
    },
  };
}
