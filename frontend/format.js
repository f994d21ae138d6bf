import { locale, named, w } from "./language.js";

/** @param {string} iso */
export const dateText = (iso) =>
  new Date(iso).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" });

/**
 * @param {string} decimal
 * @param {string | null} [currency]
 */
export function amountText(decimal, currency) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 4 };
  const money = /^[A-Z]{3}$/.test(currency ?? "") && { style: "currency", currency };
  return Number(decimal).toLocaleString(locale(), { ...digits, .../** @type {{}} */ (money) });
}

/**
 * @param {string} kind a field's name or an entity's type
 * @param {string} value
 * @param {string | null} [currency]
 */
export function valueText(kind, value, currency) {
  if (["date", "dueDate"].includes(kind)) return dateText(value);
  if (["net", "tax", "total", "amount"].includes(kind)) return amountText(value, currency);
  if (kind === "documentType") return named(w.types, value);
  return kind === "iban" ? value.replace(/.{4}(?!$)/g, "$& ") : value;
}

/**
 * @param {Summary} result
 * @param {string} name
 */
export function fieldText({ fields }, name) {
  return fields[name] ? valueText(name, fields[name].value, fields.currency?.value) : "";
}

/** @param {string} text without case or accents, for filtering */
export const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
