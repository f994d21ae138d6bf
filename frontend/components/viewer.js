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
  /** Until the reader zooms on some other place. */
  let followsLight = true;
  const image = h("img", {
    draggable: "false",
    onload: () => setState("shown"),
    onerror: () => setState("failed", h("p", {}, t.imageFailed), button(t.retry, load)),
  });
  const notice = h("div", { class: "notice", role: "status" });
  const [lights, doubts] = [h("div"), h("div")];
  const sheet = h("div", { class: "sheet" }, image, doubts, lights);
  const frame = h(
    "div",
    { class: "frame", tabindex: 0, role: "group", "aria-label": result.fileName },
    notice,
    sheet,
  );
  const position = h("span", { role: "status" });
  const back = button("‹", () => turn(page - 1), { "aria-label": t.previousPage, title: "←" });
  const forward = button("›", () => turn(page + 1), { "aria-label": t.nextPage, title: "→" });
  const zoomOut = button("−", () => magnify(-1), { "aria-label": t.zoomOut });
  const zoomIn = button("+", () => magnify(1), { "aria-label": t.zoomIn });

  /** @type {(state: "loading" | "shown" | "failed", ...said: Element[]) => void} */
  function setState(state, ...said) {
    frame.dataset.state = state;
    fill(notice, ...said);
  }

  function load() {
    setState("loading", h("p", {}, t.imageLoading));
    image.src = imageOf(result, page);
    onTurn?.(page);
  }

  /** @param {number} wanted */
  function turn(wanted) {
    const number = Math.min(Math.max(1, wanted), result.pageCount);
    if (number === page) return;
    page = number;
    image.alt = position.textContent = t.pageOf(page, result.pageCount);
    back.ariaDisabled = String(page === 1);
    forward.ariaDisabled = String(page === result.pageCount);
    fill(lights);
    fill(doubts);
    frame.scrollTo(0, 0);
    load();
  }

  function centre() {
    const light = /** @type {HTMLElement | null} */ (lights.firstElementChild);
    if (!light || !followsLight) return;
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

  /** @param {number} step around the light if it is in sight, or else around the view's middle */
  function magnify(step) {
    const before = ZOOMS[zoom];
    zoom = Math.min(Math.max(0, zoom + step), ZOOMS.length - 1);
    if (frame.dataset.state === "shown") followsLight = Boolean(isLightInSight());
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame;
    /** @type {(scrolled: number, visible: number) => number} */
    const scaled = (scrolled, visible) =>
      ((scrolled + visible / 2) * ZOOMS[zoom]) / before - visible / 2;
    sheet.style.width = `${100 * ZOOMS[zoom]}%`;
    frame.scrollTo(scaled(scrollLeft, clientWidth), scaled(scrollTop, clientHeight));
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
      followsLight = true;
      if (!isLightInSight()) centre();
    },
    /** @param {Box[]} boxes */
    doubt: (boxes) => fill(doubts, ...boxes.map((box) => outline(box, "doubt"))),
  };
}
