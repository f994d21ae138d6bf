import { language, locale } from "./language.js";
import { config } from "./store.js";

/** @param {string} iso */
export const dateText = (iso) =>
  new Date(iso).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} timestamp its day where the reader is */
export const localDayText = (timestamp) =>
  new Date(timestamp).toLocaleDateString(locale(), { dateStyle: "full" });

/**
 * @param {string} decimal
 * @param {string | null} [currency]
 */
export function amountText(decimal, currency) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 4 };
  const money = /^[A-Z]{3}$/.test(currency ?? "") && { style: "currency", currency };
  return Number(decimal).toLocaleString(locale(), { ...digits, .../** @type {{}} */ (money) });
}

/** @param {string} kind a field's name or an entity's type */
export const valueTypeOf = (kind) => config.fields[kind] ?? kind;

/**
 * @param {string} kind a field's name or an entity's type
 * @param {string} value
 * @param {string | null} [currency]
 */
export function valueText(kind, value, currency) {
  const valueType = valueTypeOf(kind);
  if (valueType === "date") return dateText(value);
  if (valueType === "amount") return amountText(value, currency);
  return valueType === "iban" ? value.replace(/.{4}(?!$)/g, "$& ") : value;
}

/** @param {string[]} decimals added in whole ten-thousandths, so that no cent is lost */
export const sumOf = (decimals) =>
  String(decimals.reduce((sum, each) => sum + Math.round(Number(each) * 1e4), 0) / 1e4);

/**
 * As it would be typed or pasted here.
 * @type {(kind: string, value: string) => string}
 */
export function typedText(kind, value) {
  const valueType = valueTypeOf(kind);
  if (valueType === "iban") return valueText(kind, value);
  if (language !== "fr") return value;
  if (valueType === "date") return value.split("-").reverse().join("/");
  return ["amount", "figure"].includes(valueType) ? value.replace(".", ",") : value;
}

/** @param {string} text without case or accents, for filtering */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
