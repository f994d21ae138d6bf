/** A document's fields, to correct in place, and its entities. */

import { call, pathOf } from "../api.js";
import { button, fill, form, h } from "../dom.js";
import { valueText } from "../format.js";
import { explained, language, named, w } from "../language.js";
import { poll } from "../store.js";
import { copy, told } from "./dialogs.js";

const FIELDS = [
  "number",
  "date",
  "dueDate",
  "seller",
  "buyer",
  "net",
  "tax",
  "total",
  "currency",
  "iban",
];
const PAYABLE = ["invoice", "credit-note", "receipt"];
const MOST_OF_A_TYPE = 12;

/** @typedef {(place: Place) => void} Show */

/** @param {Entity["check"] | undefined} check */
const checkBadge = (check) => check && h("small", { class: `badge ${check}` }, w.verdicts[check]);

/** @type {(label: string, place: Place | undefined, show: Show) => Element} */
export function placed(label, place, show) {
  const text = h("bdi", {}, label);
  return place?.box
    ? h("button", { type: "button", class: "value", onclick: () => show(place) }, text)
    : text;
}

/** @type {(label: string, subject: string, action: () => unknown) => HTMLElement} */
const tool = (label, subject, action) =>
  button(label, action, { class: "quiet tool", "aria-label": `${label} (${subject})` });

/**
 * As it would be typed or pasted here.
 * @type {(kind: string, value: string) => string}
 */
function plain(kind, value) {
  if (language !== "fr") return value;
  if (["date", "dueDate"].includes(kind)) return value.split("-").reverse().join("/");
  return ["net", "tax", "total", "amount"].includes(kind) ? value.replace(".", ",") : value;
}

/** @type {(result: Result, name: string, show: Show) => Element} */
function fieldRow(result, name, show) {
  const label = named(w.fields, name);
  const cell = h("dd");
  const stored = () =>
    name === "documentType" ? result.documentType : (result.fields[name]?.value ?? "");

  function view() {
    const [value, field] = [stored(), result.fields[name]];
    const source = name in (result.corrections ?? {}) ? "user" : (field?.source ?? "text");
    const entity = result.entities.find((each) => each.type === name && each.value === value);
    const edit = tool(w.correct, label, correct);
    fill(
      cell,
      h(
        "span",
        {},
        placed(value ? valueText(name, value, result.fields.currency?.value) : "–", field, show),
        checkBadge(entity?.check),
        source !== "text" && h("small", { class: "badge" }, named(w.sources, source)),
      ),
      Boolean(field) &&
        tool(
          w.copy,
          label,
          told(() => copy(plain(name, value))),
        ),
      edit,
    );
    return edit;
  }

  function correct() {
    const options = Object.entries(w.types).map(([value, text]) => h("option", { value }, text));
    const input =
      name === "documentType" ? h("select", {}, ...options) : h("input", { maxlength: 300 });
    input.ariaLabel = label;
    input.value = plain(name, stored());
    const problem = h("small", { role: "alert", class: "problem" });
    /** @param {string | null} value */
    async function save(value) {
      try {
        Object.assign(
          result,
          { corrections: {} },
          await call(`${pathOf(result)}/fields`, { method: "PATCH", json: { [name]: value } }),
        );
        cell.dispatchEvent(new Event("corrected", { bubbles: true }));
        view().focus();
        poll();
      } catch (/** @type {any} */ error) {
        problem.textContent =
          error.code === "bad-request" ? named(w.expected, name) : explained(error);
      }
    }
    const cancel = () => view().focus();
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && cancel();
    const actions = [
      h("button", { class: "primary" }, w.save),
      button(w.cancel, cancel),
      name in (result.corrections ?? {}) && button(w.restore, () => save(null), { class: "quiet" }),
    ];
    fill(
      cell,
      form(() => save(input.value), { onkeydown }, input, ...actions, problem),
    );
    if (result.fields[name]?.box) show(result.fields[name]);
    input.focus();
  }

  view();
  return h("div", {}, h("dt", {}, label), cell);
}

/** @type {(result: Result, show: Show) => Element} */
export function fieldList(result, show) {
  const rows = ["documentType", ...FIELDS].map((name) => fieldRow(result, name, show));
  function showThoseThatApply() {
    FIELDS.forEach((name, index) => {
      rows[index + 1].toggleAttribute(
        "hidden",
        !PAYABLE.includes(result.documentType) && !result.fields[name],
      );
    });
  }
  showThoseThatApply();
  return h("dl", { class: "values", oncorrected: showThoseThatApply }, ...rows);
}

/** @type {(result: Result, show: Show) => Element} */
export function entityList({ entities }, show) {
  /** @param {Entity} entity */
  function item(entity) {
    const label = valueText(entity.type, entity.value, entity.currency);
    const copying = tool(
      w.copy,
      label,
      told(() => copy(plain(entity.type, entity.value))),
    );
    return h(
      "dd",
      {},
      h("span", {}, placed(label, entity, show), checkBadge(entity.check)),
      copying,
    );
  }
  const groups = Object.entries(w.entities).flatMap(([type, label]) => {
    const found = entities.filter((entity) => entity.type === type).reverse();
    const distinct = [...new Map(found.map((entity) => [entity.value, entity])).values()].reverse();
    if (!distinct.length) return [];
    const rest = distinct.slice(MOST_OF_A_TYPE);
    /** @type {() => void} */
    const unfold = () => more.replaceWith(...rest.map(item));
    const more = h("dd", {}, button(w.andMore(rest.length), unfold, { class: "quiet" }));
    return h(
      "div",
      {},
      h("dt", {}, label),
      ...distinct.slice(0, MOST_OF_A_TYPE).map(item),
      rest.length > 0 && more,
    );
  });
  return groups.length
    ? h("dl", { class: "values" }, ...groups)
    : h("p", { class: "muted" }, w.nothingFound);
}
