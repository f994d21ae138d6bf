/** One value of a paper: its input, how sure it is and why, and what else it could be. */

import { button, fill, h } from "../dom.js";
import { typedText, valueText, valueTypeOf } from "../format.js";
import { errorText, fieldLabel, labelOf, t, typeTitle } from "../language.js";
import { mayEdit } from "../rights.js";
import { config } from "../store.js";
import { copy, toastOnError } from "./dialogs.js";
import { lastSeen } from "./stale.js";
import { saveOnLeaving, valueInput } from "./value-input.js";

const MOST_ALTERNATIVES = 4;

/**
 * @typedef {{seen: object} & Record<string, any>} Changes `seen` is what they would replace
 *
 * @typedef {object} Editing what the parts of a paper's form share
 * @property {() => Paper} paper
 * @property {(changes: Changes, onSaved?: () => void) => Promise<void>} change
 * @property {(name: string) => Check | undefined} alarmOn a grave one, about that value
 * @property {(place: Place | undefined) => void} show
 *
 * @typedef {object} FieldRow
 * @property {HTMLElement} element
 * @property {HTMLElement} control
 * @property {() => void} update
 * @property {() => Promise<boolean>} save whether nothing is left unsaved
 */

/** @type {(field: Field | undefined, isDoubt: boolean) => string[]} the one to show first */
function verdictsOn(field, isDoubt) {
  if (!field) return isDoubt ? [t.notFound] : [];
  if (!field.sure) return [field.source === "claude" ? t.fromClaude : t.notSure];
  const byPerson = field.reasons.filter((each) => ["corrected", "approved"].includes(each));
  return [...new Set([...byPerson, ...field.reasons])].map((reason) => t.reasons[reason]);
}

/** @type {(editing: Editing) => FieldRow} */
export function typeRow({ paper, change }) {
  const options = Object.keys(config.paperTypes).map((value) =>
    h("option", { value }, typeTitle(value)),
  );
  const control = h("select", { id: "field-type", "aria-describedby": "verdict-type" }, ...options);
  control.disabled = !mayEdit();
  const verdict = h("small", { id: "verdict-type", class: "verdict" });
  const title = h("label", { for: control.id }, labelOf("field.documentType"));
  const element = h("div", { class: "field" }, title, control, verdict);
  let choicesUnderWay = 0;
  /** @type {Promise<unknown>} */
  let choosing = Promise.resolve();
  const seen = lastSeen(
    () => paper().type,
    () => choicesUnderWay > 0,
  );
  function update() {
    const isDoubt = paper().doubts.includes("type");
    seen.update();
    if (!choicesUnderWay) control.value = paper().type;
    element.dataset.state = isDoubt ? "doubt" : "";
    verdict.textContent = isDoubt ? t.notSure : "";
  }
  control.addEventListener("change", async () => {
    choicesUnderWay++;
    const type = control.value;
    const send = () => change({ type, seen: { type: seen.value() } }, seen.saving());
    choosing = choosing.then(toastOnError(send));
    await choosing;
    choicesUnderWay--;
    update();
  });
  return { element, control, update, save: async () => true };
}

/** @type {(name: string, editing: Editing) => FieldRow} */
export function fieldRow(name, { paper, change, alarmOn, show }) {
  const label = () => fieldLabel(name, paper().type);
  const input = valueInput(valueTypeOf(name), {
    id: `field-${name}`,
    "aria-describedby": `verdict-${name} choices-${name} problem-${name}`,
  });
  const control = input.element;
  const verdict = h("small", { id: `verdict-${name}`, class: "verdict" });
  const chips = h("div", { id: `choices-${name}`, class: "choices" });
  const problem = h("small", { id: `problem-${name}`, role: "alert", class: "problem" });
  const field = () => paper().fields[name];
  /** @type {(Place & {value: string})[]} what was read, then its runners-up */
  let choices = [];
  let savedPlace = "";
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve();
  const seen = lastSeen(() => ({ [name]: { value: field()?.value ?? "" } }), input.isEdited);

  /** @type {(text: string, choice?: Element | false) => void} */
  function complain(text, choice) {
    fill(problem, text, choice);
    control.ariaInvalid = text ? "true" : null;
  }
  /** @param {unknown} given */
  const send = (given) =>
    change(
      { fields: { [name]: given }, seen: { fields: seen.value() } },
      seen.saving(input.sending()),
    ).then(
      () => complain(""),
      (error) =>
        complain(
          errorText(error).replace(new RegExp(`^${name}\\b`), label()),
          seen.choice(error, element, save),
        ),
    );
  async function save() {
    saving = saving.then(
      async () =>
        input.isEdited() &&
        send(input.place() ? { value: control.value, ...input.place() } : control.value),
    );
    await saving;
    return !input.isEdited();
  }

  /** @param {(typeof choices)[number]} choice */
  function choose(choice) {
    control.focus();
    input.fill(typedText(name, choice.value), choice);
  }
  /** @param {(typeof choices)[number]} choice */
  function chip(choice) {
    const element = button(valueText(name, choice.value), () => choose(choice), { tabindex: -1 });
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("mouseenter", () => show(choice));
    element.addEventListener("mouseleave", () => document.activeElement === control && light());
    return element;
  }
  const chosenRank = () =>
    choices.findIndex((each) => typedText(name, each.value) === control.value);
  function light() {
    show(input.place() ?? field());
    markChoice();
  }
  function markChoice() {
    chips.querySelectorAll("button").forEach((each, rank) => {
      each.ariaPressed = String(rank === chosenRank());
    });
  }

  const copying = button(
    "",
    toastOnError(() => copy(typedText(name, field()?.value ?? ""))),
    { class: "quiet tool copy", tabindex: -1, title: t.copy },
  );
  const restoring = button("↺", () => send(null).then(() => control.focus()), {
    class: "quiet tool for-editors",
    title: t.restore,
  });
  const tools = h("span", { class: "field-tools" }, restoring, copying);
  const title = h("label", { for: control.id });
  const element = h("div", { class: "field" }, title, control, verdict, tools, chips, problem);

  function update() {
    const [now, isDoubt] = [field(), paper().doubts.includes(name)];
    title.textContent = label();
    copying.ariaLabel = `${t.copy} (${label()})`;
    restoring.ariaLabel = `${t.restore} (${label()})`;
    input.setSaved(now ? typedText(name, now.value) : "");
    seen.update();
    const alarm = alarmOn(name);
    const certainty = now ? (now.sure ? "sure" : "unsure") : "";
    element.dataset.state = alarm ? "alarm" : isDoubt ? "doubt" : certainty;
    element.hidden = !now && !input.isEdited() && !config.paperTypes[paper().type]?.includes(name);
    const verdicts = alarm ? [labelOf(`check.${alarm.code}.title`)] : verdictsOn(now, isDoubt);
    [verdict.textContent, verdict.title] = [verdicts[0] ?? "", verdicts.join(", ")];
    copying.hidden = !now;
    restoring.hidden = !(name in (paper().corrections ?? {}));
    // They stay after a choice, so that the form does not move under the pointer.
    if (now && !now.sure && now.alternatives?.length && mayEdit()) {
      choices = [now, ...now.alternatives.slice(0, MOST_ALTERNATIVES)];
      fill(chips, h("small", { class: "muted" }, t.choices), ...choices.map(chip));
    }
    const place = JSON.stringify([now?.page, now?.box]);
    if (document.activeElement === control && place !== savedPlace) light();
    savedPlace = place;
    markChoice();
  }

  control.addEventListener("focus", light);
  control.addEventListener("input", markChoice);
  control.addEventListener("change", () => document.activeElement === control && light());
  control.addEventListener("reset", () => {
    seen.update();
    complain("");
    light();
  });
  control.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !choices.length) return;
    event.preventDefault();
    choose(choices[(chosenRank() + step + choices.length) % choices.length]);
  });
  saveOnLeaving(element, save);
  return { element, control, update, save };
}
