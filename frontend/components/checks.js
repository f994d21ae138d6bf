/** A folder's checks, each leading to its documents side by side. */

import { h, liveList } from "../dom.js";
import { labelOf, t } from "../language.js";
import { config, state, subscribe } from "../store.js";

const MOST_UNFOLDED = 4;

/** @param {Check} check */
export const checkTone = ({ code }) => config.checks[code]?.severity ?? "warning";

/** @param {Check} check what tells it from another of its kind on the same document */
export const subjectOf = ({ details }) => details.value ?? details.field ?? "";

/** @param {Check} check */
function card(check) {
  const about = new URLSearchParams({ about: subjectOf(check) });
  const href = `#/folders/${state.folder}/compare/${check.code}/${check.fileHashes[0]}?${about}`;
  const title = h("strong", {}, labelOf(`check.${check.code}.title`));
  return h(
    "li",
    {},
    h("a", { href, class: `card ${checkTone(check)}` }, title, h("span", {}, check.message)),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {string} [only] the hash of one document
 */
export function checkList(signal, only) {
  const [first, others] = [h("ul", { class: "checks" }), h("ul", { class: "checks" })];
  const [setFirst, setOthers] = [liveList(first, card), liveList(others, card)];
  const summary = h("summary");
  const folded = h("details", {}, summary, others);
  const section = h("section", { "aria-label": t.toCheck }, first, folded);
  subscribe(() => {
    const checks = state.checks.filter((check) => !only || check.fileHashes.includes(only));
    setFirst(checks.slice(0, MOST_UNFOLDED));
    setOthers(checks.slice(MOST_UNFOLDED));
    summary.textContent = t.andMore(checks.length - MOST_UNFOLDED);
    folded.hidden = checks.length <= MOST_UNFOLDED;
    section.hidden = !checks.length;
  }, signal);
  return section;
}
