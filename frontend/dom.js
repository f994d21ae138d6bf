/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Make an element. Strings become text, so nothing that a user wrote is ever markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `onclick` and the like take functions
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child != null));
}

/** @type {Element | null} that the first click of a double click pressed, if it may be repeated */
let repeatable = null;

// The second click of a double click neither repeats a request nor presses what has come under it.
addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("button, a");
    if (event.detail === 1) repeatable = control;
    if (event.detail < 2 || !control || control === repeatable) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * A listener that ignores events until the promise of its last run, if it gave one, has ended.
 * @param {(event: Event) => unknown} action
 */
export function unlessBusy(action) {
  let isBusy = false;
  /** @param {Event} event */
  return async (event) => {
    event.preventDefault();
    if (isBusy) return;
    const outcome = action(event);
    if (!(outcome instanceof Promise)) return;
    [isBusy, repeatable] = [true, null];
    await outcome.finally(() => {
      isBusy = false;
    });
  };
}

/**
 * @param {string} label
 * @param {(event: Event) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick: unlessBusy(onclick), ...attributes }, label);

/**
 * @param {string[][]} options each one's value and label
 * @param {string} chosen
 * @param {Record<string, unknown>} [attributes]
 */
export const select = (options, chosen, attributes) =>
  h(
    "select",
    attributes,
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * A form that stays on the page.
 * @param {() => unknown} action
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export const form = (action, attributes, ...children) =>
  h("form", { onsubmit: unlessBusy(action), ...attributes }, ...children);

/**
 * Keep a list up to date. An item that has not changed keeps its element, and with it the focus
 * and whatever is being typed.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => Element} draw
 * @param {(item: Item) => unknown} [identity]
 */
export function liveList(parent, draw, identity = (item) => item) {
  /** @type {Map<string, Element>} */
  let drawn = new Map();
  /** @param {Item[]} items */
  return (items) => {
    const before = drawn;
    drawn = new Map();
    for (const item of items) {
      const key = JSON.stringify(identity(item));
      drawn.set(key, before.get(key) ?? draw(item));
    }
    for (const [key, element] of before) if (!drawn.has(key)) element.remove();
    let next = parent.firstElementChild;
    for (const element of drawn.values()) {
      if (element === next) next = next.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  };
}

/**
 * Draws only what differs from the last time, so that the rest keeps its focus and its scroll.
 * @template Value
 * @param {(value: Value) => void} draw
 */
export function whenChanged(draw) {
  let drawn = "";
  /** @param {Value} value */
  return (value) => {
    const before = drawn;
    drawn = JSON.stringify(value);
    if (drawn !== before) draw(value);
  };
}

/**
 * Single keys, wherever nothing is being typed.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} [signal]
 */
export function shortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const busy = /** @type {Element} */ (event.target).closest("input, textarea, select, dialog");
    if (busy || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }
  document.addEventListener("keydown", onKey, { signal });
}
