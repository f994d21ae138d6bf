/** States, told by a word and a mark as well as by a colour. */

import { h } from "../dom.js";
import { t } from "../language.js";

/** Each state's tone and mark. */
const REVIEWS = {
  sure: ["valid", "✓"],
  "to-check": ["warning", "?"],
  approved: ["valid solid", "✓✓"],
};
const ITEM_STATES = {
  present: ["valid", "✓"],
  expired: ["danger", "!"],
  missing: ["danger", "✕"],
  "to-confirm": ["warning", "?"],
  "not-needed": ["neutral", "–"],
};

/** @type {(look: string[], label: string) => Element} */
const badge = ([tone, mark], label) =>
  h("small", { class: `badge ${tone}` }, h("b", { "aria-hidden": "true" }, `${mark} `), label);

/** @param {Review} review */
export const stateBadge = (review) => badge(REVIEWS[review], t.review[review]);

/** @type {(state: ItemState, label?: string) => Element} */
export const itemBadge = (state, label = t.sale.states[state]) => badge(ITEM_STATES[state], label);
