/** What the bills in the table come to, by currency, with sales apart from purchases. */

import { h } from "../dom.js";
import { amountText, sumOf } from "../format.js";
import { labelOf, t } from "../language.js";
import { isCopy, isToCheck, valueIn } from "../papers.js";
import { config, state } from "../store.js";

export const SUMMED = ["net", "tax", "total"];

/** @type {(paper: PaperSummary, name: string) => string} a credit note counts against the rest */
export function signedValue(paper, name) {
  const value = valueIn(paper, name);
  return paper.type === "credit-note" && Number(value) > 0 ? `-${value}` : value;
}

/** @type {(currency: string, bills: import("../papers.js").Listed[], side: string) => Element} */
function sumsIn(currency, bills, side) {
  const counted = bills.filter((each) => !isCopy(each));
  const [copies, toCheck] = [bills.length - counted.length, counted.filter(isToCheck).length];
  /** @param {string} name */
  function figure(name) {
    const values = counted.map(({ paper }) => signedValue(paper, name)).filter(Boolean);
    const missing = counted.length - values.length;
    return h(
      "div",
      { class: name },
      h("dt", {}, labelOf(`field.${name}`)),
      h("dd", {}, values.length ? amountText(sumOf(values), currency) : "–"),
      missing > 0 && h("dd", { class: "muted" }, t.missingOn(missing)),
    );
  }
  const remarks = [
    toCheck && t.stillToCheck(toCheck),
    copies && t.copiesLeftOut(copies),
    state.checkedVersion !== state.version && t.copiesUnknown,
  ];
  return h(
    "li",
    { class: "card" },
    h(
      "p",
      {},
      h("strong", {}, side && `${side} · `, t.billsIn(counted.length, currency)),
      h("small", { class: "muted" }, remarks.filter(Boolean).join(" · ")),
    ),
    h("dl", {}, ...SUMMED.map(figure)),
  );
}

/** @type {(bills: import("../papers.js").Listed[], side: string) => Element[]} */
function byCurrency(bills, side) {
  const currencies = [...new Set(bills.map(({ paper }) => valueIn(paper, "currency")))];
  return currencies
    .map((currency) => ({
      currency,
      its: bills.filter(({ paper }) => valueIn(paper, "currency") === currency),
    }))
    .sort((a, b) => b.its.length - a.its.length)
    .map(({ currency, its }) => sumsIn(currency, its, side));
}

/**
 * @param {import("../papers.js").Listed[]} papers
 * @param {FolderDetails["sales"]} sales
 */
export function sums(papers, sales) {
  const sold = new Set(sales.map(({ fileHash, paper }) => `${fileHash}/${paper}`));
  /** @param {import("../papers.js").Listed} listed */
  const isSale = ({ result, paper }) => sold.has(`${result.fileHash}/${paper.id}`);
  const bills = papers.filter(({ paper }) => config.billTypes.includes(paper.type));
  const purchases = bills.filter((each) => !isSale(each));
  return [
    ...byCurrency(purchases, sold.size ? t.sides.purchase : ""),
    ...byCurrency(bills.filter(isSale), t.sides.sale),
  ];
}
