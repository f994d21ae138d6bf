/** A place on a paper of the folder in view: the way to it, and what stands there. */

import { pathOf } from "./api.js";
import { h } from "./dom.js";
import { valueText } from "./format.js";
import { typeTitle } from "./language.js";
import { state } from "./store.js";

const SHAPES = {
  date: /^\d{4}-\d\d-\d\d$/,
  amount: /^-?\d+\.\d\d$/,
  iban: /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/,
};

/** @type {(place: PaperPlace, currency?: string) => string} a name or a parcel stays as it is */
export function placeText({ value }, currency) {
  const [valueType] = Object.entries(SHAPES).find(([, shape]) => shape.test(value)) ?? [];
  return valueType ? valueText(valueType, value, currency) : value;
}

/** @param {PaperPlace} place its page opens with it lit */
export function placeAddress({ fileHash, paper, page, box }) {
  const papers = state.results.find((each) => each.fileHash === fileHash)?.papers;
  const shown = page ?? papers?.find((each) => each.id === paper)?.pages[0] ?? 1;
  const lit = box ? `&boxes=${box}` : "";
  return `#/${pathOf({ folderHash: state.folder, fileHash })}?page=${shown}${lit}`;
}

/** @param {PaperPlace} place */
export const placeLink = (place) =>
  h("a", { href: placeAddress(place), title: typeTitle(place.type) }, h("bdi", {}, place.fileName));
