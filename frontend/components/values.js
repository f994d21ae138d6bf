/** The names, dates and numbers found in a document. */

import { button, h } from "../dom.js";
import { typedText, valueText } from "../format.js";
import { labelOf, namesIn, t } from "../language.js";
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
