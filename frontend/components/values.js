/** A document's fields, to correct in place, and its entities. */

import { call, pathOf } from "../api.js";
import { button, fill, form, h } from "../dom.js";
import { typedText, valueText, valueTypeOf } from "../format.js";
import { errorText, labelOf, namesIn, t, typeTitle } from "../language.js";
import { config, poll } from "../store.js";
import { copy, toastOnError } from "./dialogs.js";

const MOST_OF_A_TYPE = 12;

/** @typedef {(place: Place) => void} Show */

/** @param {Entity["check"] | undefined} check */
const checkBadge = (check) => check && h("small", { class: `badge ${check}` }, t.validity[check]);

/** @type {(label: string, place: Place | undefined, show: Show) => Element} */
export function valueLink(label, place, show) {
  const text = h("bdi", {}, label);
  return place?.box
    ? h("button", { type: "button", class: "value", onclick: () => show(place) }, text)
    : text;
}

/** @type {(label: string, subject: string, action: () => unknown) => HTMLElement} */
const tool = (label, subject, action) =>
  button(label, action, { class: "quiet tool", "aria-label": `${label} (${subject})` });

/**
 * @param {Result} result
 * @param {string} name
 * @param {Show} show
 * @param {() => void} onSave
 */
function fieldRow(result, name, show, onSave) {
  const label = labelOf(`field.${name}`);
  const cell = h("dd");
  const stored = () =>
    name === "documentType" ? result.documentType : (result.fields[name]?.value ?? "");

  function view() {
    const [value, field] = [stored(), result.fields[name]];
    const source = name in (result.corrections ?? {}) ? "user" : (field?.source ?? "text");
    const entity = result.entities.find((each) => each.type === name && each.value === value);
    const edit = tool(t.correct, label, correct);
    fill(
      cell,
      h(
        "span",
        {},
        valueLink(value ? valueText(name, value, result.fields.currency?.value) : "–", field, show),
        checkBadge(entity?.check),
        source !== "text" && h("small", { class: "badge" }, t.sources[source]),
      ),
      Boolean(field) &&
        tool(
          t.copy,
          label,
          toastOnError(() => copy(typedText(name, value))),
        ),
      edit,
    );
    return edit;
  }

  function correct() {
    const options = Object.keys(config.paperTypes).map((value) =>
      h("option", { value }, typeTitle(value)),
    );
    const input =
      name === "documentType" ? h("select", {}, ...options) : h("input", { maxlength: 300 });
    input.ariaLabel = label;
    input.value = typedText(name, stored());
    const problem = h("small", { role: "alert", class: "problem" });
    /** @param {string | null} value */
    async function save(value) {
      try {
        const entry = await call(`${pathOf(result)}/fields`, {
          method: "PATCH",
          json: { [name]: value },
        });
        Object.assign(result, { corrections: {} }, entry.earlierResult ?? entry);
        onSave();
        view().focus();
        poll();
      } catch (/** @type {any} */ error) {
        problem.textContent =
          error.code === "bad-request"
            ? (t.expected[valueTypeOf(name)] ?? error.message)
            : errorText(error);
      }
    }
    const cancel = () => view().focus();
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && cancel();
    const actions = [
      h("button", { class: "primary" }, t.save),
      button(t.cancel, cancel),
      name in (result.corrections ?? {}) && button(t.restore, () => save(null), { class: "quiet" }),
    ];
    fill(
      cell,
      form(() => save(input.value), { onkeydown }, input, ...actions, problem),
    );
    if (result.fields[name]?.box) show(result.fields[name]);
    input.focus();
  }

  const element = h("div", {}, h("dt", {}, label), cell);
  function refresh() {
    if (cell.querySelector("form")) return; // It is being typed.
    const applies =
      name === "documentType" || config.paperTypes[result.documentType]?.includes(name);
    element.hidden = !applies && !result.fields[name];
    view();
  }
  return { element, refresh };
}

/** @type {(result: Result, show: Show) => Element} */
export function fieldList(result, show) {
  const names = ["documentType", ...Object.keys(config.fields)];
  const rows = names.map((name) => fieldRow(result, name, show, refreshAll));
  // Another type has other fields.
  function refreshAll() {
    for (const row of rows) row.refresh();
  }
  refreshAll();
  return h("dl", { class: "values" }, ...rows.map((row) => row.element));
}

/** @type {(result: Result, show: Show) => Element} */
export function entityList({ entities }, show) {
  /** @param {Entity} entity */
  function item(entity) {
    const label = valueText(
      entity.type,
      entity.value,
      entity.type === "amount" ? entity.currency : null,
    );
    const copying = tool(
      t.copy,
      label,
      toastOnError(() => copy(typedText(entity.type, entity.value))),
    );
    return h(
      "dd",
      {},
      h("span", {}, valueLink(label, entity, show), checkBadge(entity.check)),
      copying,
    );
  }
  const groups = namesIn("entity").flatMap((type) => {
    const found = entities.filter((entity) => entity.type === type).reverse();
    const distinct = [...new Map(found.map((entity) => [entity.value, entity])).values()].reverse();
    if (!distinct.length) return [];
    const rest = distinct.slice(MOST_OF_A_TYPE);
    /** @type {() => void} */
    const unfold = () => more.replaceWith(...rest.map(item));
    const more = h("dd", {}, button(t.andMore(rest.length), unfold, { class: "quiet" }));
    return h(
      "div",
      {},
      h("dt", {}, labelOf(`entity.${type}`)),
      ...distinct.slice(0, MOST_OF_A_TYPE).map(item),
      rest.length > 0 && more,
    );
  });
  return groups.length
    ? h("dl", { class: "values" }, ...groups)
    : h("p", { class: "muted" }, t.nothingFound);
}
