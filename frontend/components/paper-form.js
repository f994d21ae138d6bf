/** A paper's values, to check, correct and approve. */

import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { mayEdit } from "../rights.js";
import { ROW_KINDS } from "../row-kinds.js";
import { config } from "../store.js";
import { firstUnsaved } from "../unsaved.js";
import { toastOnError } from "./dialogs.js";
import { fieldRow, typeRow } from "./field-row.js";
import { rowEditor } from "./row-editor.js";
import { stateBadge } from "./state-badge.js";

/**
 * What the reader approves: the paper as it was shown, with what they had typed in it.
 * @type {(shown: Paper, saved?: Paper, typed?: string[]) => object}
 */
function asSeen(shown, saved = shown, typed = []) {
  const paperFor = (/** @type {string} */ name) => (typed.includes(name) ? saved : shown);
  const fields = Object.keys(config.fields).flatMap((name) => {
    const field = paperFor(name).fields[name];
    return field ? [[name, { value: field.value }]] : [];
  });
  const rows = ROW_KINDS.map((kind) => [kind, paperFor(kind)[kind] ?? []]);
  const { pages, type } = shown;
  return { pages, type, fields: Object.fromEntries(fields), ...Object.fromEntries(rows) };
}

/**
 * @param {import("./field-row.js").Editing} given
 * @param {(() => Promise<unknown>) | undefined} goOn in a review, leads to the next paper
 * @param {AbortSignal} signal
 */
export function paperForm(given, goOn, signal) {
  const { paper } = given;
  /** @type {string[]} what the reader has saved, in order, as opposed to their colleagues */
  const typed = [];
  /** @type {typeof given.change} */
  const change = (changes, onSaved) =>
    given.change(changes, () => {
      typed.push(...Object.keys(changes.fields ?? changes));
      onSaved?.();
    });
  const editing = { ...given, change };
  /** Gives how to tell, once their edits are saved, what the reader has before them now. */
  function look() {
    const [shown, count] = [paper(), typed.length];
    return () => asSeen(shown, paper(), typed.slice(count));
  }
  const rows = new Map([["type", typeRow(editing)]]);
  for (const name of Object.keys(config.fields)) rows.set(name, fieldRow(name, editing));
  const grids = new Map(ROW_KINDS.map((kind) => [kind, rowEditor(kind, editing)]));
  /** By the name that each has among the paper's doubts. */
  const parts = new Map([...rows, ...grids]);
  /** The doubts that the reader has passed with Enter. */
  const passed = new Set();
  let isApproving = false;

  /** @param {string} [after] the value that has the focus */
  const nextDoubt = (after) =>
    [...parts.keys()].find(
      (name) => name !== after && !passed.has(name) && paper().doubts.includes(name),
    );
  const focusedName = () =>
    [...parts].find(([, part]) => part.control === document.activeElement)?.[0];

  /** @param {() => object} seen */
  async function saveAndApprove(seen) {
    const saved = await Promise.all([...parts.values()].map((part) => part.save()));
    if (saved.includes(false)) return firstUnsaved()?.focus();
    if (paper().review !== "approved") await change({ review: "approved", seen: seen() });
    if (!signal.aborted) await goOn?.();
  }
  async function approve(seen = look()) {
    if (isApproving) return;
    isApproving = true;
    await toastOnError(() => saveAndApprove(seen))();
    isApproving = false;
  }
  const withdraw = toastOnError(async () => {
    await change({ review: "to-check", seen: asSeen(paper()) });
    approving.focus();
  });

  /** @param {string} name */
  async function confirmValue(name) {
    const seen = look();
    if (isApproving || (await parts.get(name)?.save()) === false) return;
    passed.add(name);
    parts.get(name)?.element.classList.add("seen");
    const next = nextDoubt();
    if (next) parts.get(next)?.control.focus();
    else if (goOn) await approve(seen);
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isElsewhere = document.activeElement?.closest("dialog, #bar");
    if (event.key !== "Enter" || event.isComposing || isElsewhere) return;
    const [name, isAtOnce] = [focusedName(), event.ctrlKey || event.metaKey];
    const isNowhere = document.activeElement?.matches("main, body, .frame");
    if (!name && !isAtOnce && !(isNowhere && goOn)) return;
    event.preventDefault();
    // A key that is held down must not approve papers that nobody has seen.
    if (event.repeat) return;
    if (isAtOnce) approve();
    else confirmValue(name ?? "");
  }
  if (mayEdit()) document.addEventListener("keydown", onKey, { signal });
  // What is typed ahead, for the next paper, must not land in this one.
  document.addEventListener("beforeinput", (event) => isApproving && event.preventDefault(), {
    signal,
  });

  const status = h("span", { role: "status" });
  const hint = h("small", { class: "muted with-mouse for-editors" });
  const approving = button("", () => approve(), {
    class: "primary",
    "aria-keyshortcuts": "Control+Enter",
  });
  const withdrawing = button(t.withdrawApproval, withdraw);
  const actions = h("div", { class: "actions for-editors" }, withdrawing, approving);
  const bar = h("div", { class: "approval" }, h("div", {}, status, hint), actions);

  function showHint() {
    const isLast = !nextDoubt(focusedName());
    hint.textContent = goOn ? (isLast ? t.enterApproves : t.enterGoesOn) : t.controlEnterApproves;
    hint.hidden = paper().review === "approved";
  }
  function update() {
    const { review, doubts } = paper();
    const hadFocus = document.activeElement === approving;
    for (const part of parts.values()) part.update();
    const count = review === "to-check" && doubts.length > 0 && ` ${t.doubts(doubts.length)}`;
    if (status.dataset.shown !== `${review} ${count}`)
      fill(status, stateBadge(review), h("span", { class: "count" }, count));
    status.dataset.shown = `${review} ${count}`;
    withdrawing.hidden = review !== "approved";
    approving.hidden = review === "approved" && !goOn;
    approving.textContent = review === "approved" ? t.goOn : goOn ? t.approveAndGoOn : t.approve;
    if (hadFocus && approving.hidden) withdrawing.focus();
    showHint();
  }

  const fields = h(
    "section",
    { class: "fields", "aria-labelledby": "title position" },
    ...[...rows.values()].map((row) => row.element),
    h("small", { class: "muted for-editors" }, t.clickToFill),
  );
  const sections = [fields, ...[...grids.values()].map((grid) => grid.element)];
  for (const section of sections) section.addEventListener("focusin", showHint);
  return {
    bar,
    sections,
    update,
    firstDoubt: () => parts.get(nextDoubt() ?? "")?.control,
  };
}
