/** A page's image, with zoom, paging, and places that light up. */

import { imageOf } from "../api.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";

const ZOOMS = [1, 1.5, 2, 3, 4];

/**
 * @param {Box} box
 * @param {string} kind
 */
export function outline([left, top, right, bottom], kind) {
  const element = h("span", { class: kind });
  const sides = { left, top, width: right - left, height: bottom - top };
  for (const [name, share] of Object.entries(sides))
    element.style.setProperty(name, `${100 * share}%`);
  return element;
}

/**
 * @param {Summary} result
 * @param {(page: number) => void} [onTurn]
 * @param {Element} [note] shown above the page
 */
export function viewer(result, onTurn, note) {
  let page = 0;
  let zoom = 0;
  const image = h("img", { draggable: "false" });
  const [lights, doubts] = [h("div"), h("div")];
  const sheet = h("div", { class: "sheet" }, image, doubts, lights);
  const frame = h(
    "div",
    { class: "frame", tabindex: 0, role: "group", "aria-label": result.fileName },
    sheet,
  );
  const position = h("span", { role: "status" });
  const back = button("‹", () => turn(page - 1), { "aria-label": t.previousPage, title: "←" });
  const forward = button("›", () => turn(page + 1), { "aria-label": t.nextPage, title: "→" });
  const zoomOut = button("−", () => magnify(-1), { "aria-label": t.zoomOut });
  const zoomIn = button("+", () => magnify(1), { "aria-label": t.zoomIn });

  /** @param {number} wanted */
  function turn(wanted) {
    const number = Math.min(Math.max(1, wanted), result.pageCount);
    if (number === page) return;
    page = number;
    image.src = imageOf(result, page);
    image.alt = position.textContent = t.pageOf(page, result.pageCount);
    back.ariaDisabled = String(page === 1);
    forward.ariaDisabled = String(page === result.pageCount);
    fill(lights);
    fill(doubts);
    frame.scrollTo(0, 0);
    onTurn?.(page);
  }

  function centre() {
    const light = /** @type {HTMLElement | null} */ (lights.firstElementChild);
    if (!light) return;
    frame.scrollTo(
      light.offsetLeft + (light.offsetWidth - frame.clientWidth) / 2,
      light.offsetTop + (light.offsetHeight - frame.clientHeight) / 2,
    );
  }

  /** The page stays still under the pointer while words are chosen on it. */
  function isLightInSight() {
    const light = lights.firstElementChild?.getBoundingClientRect();
    const { left, top, right, bottom } = frame.getBoundingClientRect();
    return (
      light &&
      light.left >= left &&
      light.right <= right &&
      light.top >= top &&
      light.bottom <= bottom
    );
  }

  /** @param {number} step */
  function magnify(step) {
    zoom = Math.min(Math.max(0, zoom + step), ZOOMS.length - 1);
    sheet.style.width = `${100 * ZOOMS[zoom]}%`;
    centre();
  }

  new ResizeObserver(centre).observe(sheet);
  const controls = h("div", { class: "controls" }, back, position, forward, zoomOut, zoomIn);
  return {
    element: h("div", { class: "viewer" }, controls, note, frame),
    sheet,
    turn,
    magnify,
    /** @param {number} pages */
    step: (pages) => turn(page + pages),
    /** @type {(number: number, boxes: Box[]) => void} */
    light(number, boxes) {
      turn(number);
      fill(lights, ...boxes.map((box) => outline(box, "light")));
      if (!isLightInSight()) centre();
    },
    /** @param {Box[]} boxes */
    doubt: (boxes) => fill(doubts, ...boxes.map((box) => outline(box, "doubt"))),
  };
}
