import { h } from "../dom.js";
import { t } from "../language.js";

const TONES = { sure: "valid", "to-check": "warning", approved: "valid solid" };
const MARKS = { sure: "✓", "to-check": "?", approved: "✓✓" };

/** @param {Review} review told by a word and a mark, as well as by a colour */
export const stateBadge = (review) =>
  h(
    "small",
    { class: `badge ${TONES[review]}` },
    h("b", { "aria-hidden": "true" }, `${MARKS[review]} `),
    t.review[review],
  );
