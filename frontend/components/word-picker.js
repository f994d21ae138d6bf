/** Choosing words on a page's image: a click, a click with Shift, or a drag. */

import { fill, h } from "../dom.js";
import { around, extended, wholeNumber, wordAt, wordsIn } from "../picking.js";
import { focusedInput } from "./value-input.js";
import { outline } from "./viewer.js";

const LEAST_DRAG_PIXELS = 5;

/**
 * @param {HTMLElement} sheet
 * @param {(words: Word[], isClick: boolean) => void} onPick
 * @returns {(words: Word[]) => void} to be given the words of each page that is shown
 */
export function wordPicker(sheet, onPick) {
  const marks = h("div");
  /** @type {Word[]} */
  let words = [];
  /** @type {Word[]} */
  let chosen = [];
  /** @type {MouseEvent | undefined} */
  let pressed;

  /** @type {(event: MouseEvent) => Box} */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = sheet.getBoundingClientRect();
    const [x, y] = [(clientX - left) / width, (clientY - top) / height];
    return [x, y, x, y];
  }
  /** @param {MouseEvent} event */
  const isDrag = (event) =>
    pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) >= LEAST_DRAG_PIXELS;

  /** @param {MouseEvent} event */
  function wordsMeant(event) {
    if (pressed && isDrag(event)) return wordsIn(words, around([pointOf(pressed), pointOf(event)]));
    const word = wordAt(words, pointOf(event));
    if (!word) return [];
    if (event.shiftKey) return extended(words, chosen, word);
    return wholeNumber(words, word);
  }

  sheet.addEventListener("mousedown", (event) => {
    if (event.button === 0 && focusedInput()) pressed = event;
  });
  sheet.addEventListener("mousemove", (event) => {
    if (!event.buttons) pressed = undefined;
    const meant = focusedInput() ? wordsMeant(event) : [];
    sheet.classList.toggle("picking", meant.length > 0);
    fill(marks, ...meant.map(({ box }) => outline(box, "pointed")));
  });
  sheet.addEventListener("mouseup", (event) => {
    const meant = pressed ? wordsMeant(event) : [];
    const isClick = !isDrag(event) && !event.shiftKey;
    pressed = undefined;
    fill(marks);
    if (!meant.length) return;
    chosen = meant;
    onPick(meant, isClick);
  });
  sheet.addEventListener("mouseleave", () => fill(marks));
  sheet.append(marks);
  return (latest) => {
    [words, chosen] = [latest, []];
  };
}
