/** What is wrong with a result or with a folder. */

import { h } from "../dom.js";
import { warningText } from "../language.js";

/** @param {DocumentWarning[]} warnings */
export const warningList = (warnings) =>
  h(
    "ul",
    { class: "checks" },
    ...warnings.map((each) =>
      h("li", { class: "card warning", title: each.message }, warningText(each)),
    ),
  );

/** @param {Problem[]} problems which the server has worded in the reader's language */
export const problemList = (problems) =>
  h(
    "ul",
    { class: "checks" },
    ...problems.map((each) => h("li", { class: "card warning" }, each.message)),
  );
