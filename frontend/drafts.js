/** The editor's text, and those that it replaced. They outlast a reload, in this tab alone. */

import { toast } from "./components/dialogs.js";
import { t } from "./language.js";

/** @typedef {{title: string, content: string, job?: {id: string, sent: string}}} Draft */

const saved = JSON.parse(sessionStorage.getItem("draft") ?? "{}");
const { earlier = [], ...current } = { title: "", content: "", ...saved };

/** @type {{current: Draft, earlier: Draft[]}} the latest of `earlier` first */
export const drafts = { current, earlier };

export function saveDrafts() {
  try {
    sessionStorage.setItem("draft", JSON.stringify({ ...drafts.current, earlier: drafts.earlier }));
  } catch {
    toast(t.draftsTooLong);
  }
}

/**
 * @param {Draft} draft
 * @returns {Draft | undefined} the one that it replaces, which is kept, unless that says nothing new
 */
export function replaceDraft(draft) {
  /** @param {Draft} other */
  const differs = (other) => other.content !== draft.content || other.title !== draft.title;
  const replaced = [drafts.current].filter((each) => each.content.trim() && differs(each));
  drafts.earlier = [...replaced, ...drafts.earlier.filter(differs)];
  drafts.current = draft;
  saveDrafts();
  return replaced[0];
}

/** @param {Draft} draft */
export function eraseDraft(draft) {
  drafts.earlier = drafts.earlier.filter((each) => each !== draft);
  saveDrafts();
}

/** Where a text may be cut, the best first: after a paragraph, a sentence, a line or a word. */
const BREAKS = [/\n\s*\n/g, /(?<=[.!?…])\s/g, /\n/g, /[ \t]/g];

/**
 * As much of a text as may be sent, and the rest, which starts with the space between the two.
 * @type {(text: string, limit: number) => [string, string]}
 */
export function cutWithin(text, limit) {
  const whole = text.trimStart();
  // One character more, for a break that falls just at the limit.
  const allowed = [...whole.trimEnd()].slice(0, limit + 1);
  const lastBreaks = BREAKS.map((gap) => [...allowed.join("").matchAll(gap)].at(-1)?.index ?? 0);
  const cut = allowed.length > limit && lastBreaks.find((index) => index > limit / 2);
  const head = (cut ? whole.slice(0, cut) : allowed.slice(0, limit).join("")).trimEnd();
  return [head, whole.slice(head.length)];
}
