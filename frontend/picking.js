/** Which words of a page a click or a drag means, and the value that they make. */

import { typedText } from "./format.js";

// In shares of the page: how far from a word a click may fall.
const REACH = 0.004;

/** @type {Record<string, string[]>} the entities that make a value of each type */
const ENTITY_TYPES = {
  amount: ["amount"],
  date: ["date"],
  iban: ["iban"],
  name: ["organization", "person"],
  reference: ["siren", "siret", "vat"],
};

/** @typedef {{page: number, words: Word[], isClick: boolean}} Picked */

/** @type {(a: Box, b: Box, margin?: number) => boolean} */
const overlap = (a, b, margin = 0) =>
  a[0] - margin <= b[2] && b[0] - margin <= a[2] && a[1] - margin <= b[3] && b[1] - margin <= a[3];

/** @type {(box: Box) => Box} */
function centreOf([left, top, right, bottom]) {
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [x, y, x, y];
}

/** @type {(boxes: Box[]) => Box} */
export function around(boxes) {
  /** @param {number} side */
  const all = (side) => boxes.map((box) => box[side]);
  return [Math.min(...all(0)), Math.min(...all(1)), Math.max(...all(2)), Math.max(...all(3))];
}

/** @type {(words: Word[], point: Box) => Word | undefined} */
export const wordAt = (words, point) =>
  words.find(({ box }) => overlap(box, point)) ??
  words.find(({ box }) => overlap(box, point, REACH));

/** @type {(words: Word[], area: Box) => Word[]} a line that is merely grazed is left out */
export const wordsIn = (words, area) =>
  words.filter(({ box }) => {
    const quarter = (box[3] - box[1]) / 4;
    return overlap([box[0], box[1] + quarter, box[2], box[3] - quarter], area);
  });

/** @type {(words: Word[], chosen: Word[], added: Word) => Word[]} with those between, on its line */
export function extended(words, chosen, added) {
  const onItsLine = [...chosen.filter((word) => word.line === added.line), added];
  const ranks = onItsLine.map((word) => words.indexOf(word));
  const [first, last] = [Math.min(...ranks), Math.max(...ranks)];
  return words.filter((word, rank) => chosen.includes(word) || (first <= rank && rank <= last));
}

/** @type {(words: Word[], word: Word) => Word[]} "1 416,00" is two words and one number */
export function wholeNumber(words, word) {
  /** @type {(left?: Word, right?: Word) => boolean} */
  const areJoined = (left, right) =>
    Boolean(left && right) &&
    left?.line === right?.line &&
    /^[-−]?\d{1,3}$/.test(left?.text ?? "") &&
    /^\d{3}(\D|$)/.test(right?.text ?? "") &&
    overlap(/** @type {Word} */ (left).box, /** @type {Word} */ (right).box, 3 * REACH);
  let [first, last] = [words.indexOf(word), words.indexOf(word)];
  while (areJoined(words[first - 1], words[first])) first--;
  while (areJoined(words[last], words[last + 1])) last++;
  return words.slice(first, last + 1);
}

/**
 * A date or an amount that was found there is taken whole, and as the paper's language means it.
 * @param {Picked} picked
 * @param {string} valueType
 * @param {Entity[]} entities
 * @returns {{text: string, place: Place}}
 */
export function pickedValue({ page, words, isClick }, valueType, entities) {
  const isFreeText = ["name", "reference"].includes(valueType) && !isClick;
  const found = entities.filter(
    ({ type, page: itsPage, box }) =>
      ENTITY_TYPES[valueType]?.includes(type) &&
      itsPage === page &&
      box &&
      words.some((word) => overlap(centreOf(word.box), box)),
  );
  if (found.length === 1 && !isFreeText) {
    return { text: typedText(valueType, found[0].value), place: { page, box: found[0].box } };
  }
  const text = words.map((word) => word.text).join(" ");
  return {
    text: text.replace(/^(n[°º])?[:#\s]*|[,;:\s]+$/gi, ""),
    place: { page, box: around(words.map((word) => word.box)) },
  };
}
