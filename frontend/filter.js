/** Whether a row answers to what is typed above its list, however dates and amounts are written. */

import { dateText, folded } from "./format.js";
import { locale } from "./language.js";

/**
 * @typedef {object} Filtered what a row can be found by
 * @property {(string | null | undefined)[]} texts
 * @property {string[]} amounts
 * @property {string} date
 * @property {string} currency
 */

const AMOUNT = /^\d[\d .,']*$/;
/** `3.20` is never March 2020. */
const DECIMAL = /^\d+[.,]\d\d?$/;
const THOUSANDS_SEPARATOR = /[ ']|[.,](?=\d{3}(?!\d))/g;

/** @param {string} text a date, with spaces for separators */
const spaced = (text) =>
  text
    .replace(/^1(er|st)\b/, "1")
    .replace(/[\s/.,-]+/g, " ")
    .trim();

/** @type {() => string[][]} each month's name, in full and short */
function monthNames() {
  const formats = /** @type {const} */ (["long", "short"]).map(
    (month) => new Intl.DateTimeFormat(locale(), { month }),
  );
  return Array.from({ length: 12 }, (_, month) =>
    formats.map((format) => spaced(folded(format.format(new Date(2000, month))))),
  );
}

/** @type {(iso: string, names: string[][]) => string[]} */
function dateSpellings(iso, names) {
  const [year, month, day] = iso.split("-");
  const days = [day, String(Number(day))];
  const months = [month, String(Number(month)), ...(names[Number(month) - 1] ?? [])];
  const endings = months.flatMap((each) => [`${each} ${year}`, `${each} ${year.slice(2)}`]);
  return [
    ...[iso, folded(dateText(iso))].map(spaced),
    ...months.map((each) => `${each} ${year}`),
    ...days.flatMap((each) => endings.map((ending) => `${each} ${ending}`)),
  ];
}

/** @type {(typed: string, names: string[][]) => string[]} words, but a date or an amount stays whole */
function termsOf(typed, names) {
  const month = `(?:${names.flat().join("|")})\\b\\.?`;
  const terms = [
    `(?:\\d\\d?(?:er|st)? )?${month}(?: \\d\\d?,)?(?: (?:19|20)\\d\\d\\b)?(?!\\S)`,
    "\\d\\d? \\d\\d? \\d{4}\\b",
    "\\d{1,3}(?: \\d{3}\\b)+(?:[.,]\\d*)?",
    "\\d{1,3} \\d\\d?$",
    "\\S+",
  ];
  const plain = folded(typed)
    .replace(/\p{Sc}/gu, " $& ")
    .replace(/(^|\s)[-−+]|\?/g, " ") // The table adds signs to credit notes and doubts.
    .replace(/\s+/g, " ");
  return plain.trim().match(new RegExp(terms.join("|"), "g")) ?? [];
}

/** @param {string} currency its sign and its name */
function currencyWords(currency) {
  if (!/^[A-Z]{3}$/.test(currency)) return "";
  return /** @type {const} */ (["narrowSymbol", "symbol", "name"])
    .flatMap((currencyDisplay) =>
      new Intl.NumberFormat(locale(), { style: "currency", currency, currencyDisplay })
        .formatToParts(2)
        .filter((part) => part.type === "currency")
        .map((part) => part.value),
    )
    .join(" ");
}

/** @type {<Answer>(work: (key: string) => Answer) => (key: string) => Answer} */
function remembering(work) {
  const answers = new Map();
  return (key) => answers.get(key) ?? answers.set(key, work(key)).get(key);
}

/** @type {(typed: string) => (row: Filtered) => boolean} true if the row has every term */
export function matcherFor(typed) {
  if (!typed.trim()) return () => true;
  const names = monthNames();
  const terms = termsOf(typed, names).map((term) => ({
    words: [term, term.replaceAll(" ", "")],
    date: !DECIMAL.test(term) && spaced(term),
    amount: AMOUNT.test(term) && term.replace(THOUSANDS_SEPARATOR, "").replace(",", "."),
  }));
  const spellingsOf = remembering((iso) => (iso ? dateSpellings(iso, names) : []));
  const wordsOf = remembering(currencyWords);

  return (row) => {
    const text = folded([...row.texts, wordsOf(row.currency)].join(" "));
    const dates = spellingsOf(row.date);
    const amounts = row.amounts.map((each) => each.replace("-", ""));
    return terms.every(
      ({ words, date, amount }) =>
        words.some((word) => text.includes(word)) ||
        (date && dates.some((each) => each.startsWith(date))) ||
        (amount && amounts.some((each) => each.startsWith(amount))),
    );
  };
}
