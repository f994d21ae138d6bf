/** What is wrong with a result or with a folder. */

import { h } from "../dom.js";
import { detailOf, warningText } from "../language.js";

/** @param {DocumentWarning[]} warnings */
export const warningList = (warnings) =>
  h(
    "ul",
    { class: "checks" },
    ...warnings.map((each) =>
      h("li", { class: "card warning", title: detailOf(each) }, warningText(each)),
    ),
  );

/**
 * @param {Problem[]} problems which the server has worded in the reader's language
 * @param {(problem: Problem) => Element | false} [linkFor] to where it is mended
 */
export const problemList = (problems, linkFor) =>
  h(
    "ul",
    { class: "checks" },
    ...problems.map((each) => h("li", { class: "card warning" }, each.message, linkFor?.(each))),
  );
