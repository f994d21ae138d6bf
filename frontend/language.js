/** The reader's language: the page's own texts, and the server's catalogue of messages. */

import { en } from "./locales/en.js";
import { fr } from "./locales/fr.js";

const preferred = navigator.languages.find((tag) => /^(fr|en)\b/.test(tag));
export let language = localStorage.getItem("language") ?? preferred?.slice(0, 2) ?? "fr";
/** The page's own texts, in the current language. */
export let t = language === "en" ? en : fr;

/** @type {Record<string, Record<string, string>>} by language, then by key */
export const catalogues = {};

export function switchLanguage() {
  [language, t] = language === "en" ? ["fr", fr] : ["en", en];
  localStorage.setItem("language", language);
}

/** The reader's own region, where it goes with the language. */
export const locale = () => (preferred?.startsWith(language) ? preferred : language);

/** @type {(key: string) => string | undefined} */
const message = (key) => catalogues[language]?.[key];

/** @param {string} key such as `field.total`; the name stands in for a missing label */
export const labelOf = (key) => message(key) ?? key.split(".")[1];

/** @param {string} name */
export const typeTitle = (name) => labelOf(`type.${name}.title`);

/** @type {(name: string, paperType: string) => string} */
export const fieldLabel = (name, paperType) =>
  t.sale.fieldLabels[`${paperType}.${name}`] ?? labelOf(`field.${name}`);

/** @param {string} table such as `entity` */
export const namesIn = (table) =>
  Object.keys(catalogues[language]).flatMap((key) => key.split(`${table}.`)[1] ?? []);

/** Under these codes, the server's own words for a refusal say what to change. */
const WORDED_BY_THE_SERVER = ["bad-request", "conflict", "forbidden", "too-many-attempts"];

/**
 * Its cause and its cure, in the reader's language.
 * @param {any} error a refusal, a stored problem, which is in English, or whatever was thrown
 * @returns {string}
 */
export function errorText(error) {
  // The page throws plain errors in its own words. Those of the browser are of other classes.
  if (typeof error.code !== "string")
    return error.name === "Error" ? error.message : t.browserFailed;
  if (error.code === "offline") return t.noAnswer;
  const isWorded = error instanceof Error || language === "en";
  if (isWorded && WORDED_BY_THE_SERVER.includes(error.code)) return error.message;
  const summary = message(`error.${error.code}.summary`) ?? labelOf("error.internal.summary");
  const status = error.code === "fetch-failed" && error.message.match(/answered (\d+)/)?.[1];
  return status ? `${summary} (HTTP ${status})` : summary;
}

/** @param {Problem} problem its stored message, which says more, for those who can read it */
export const detailOf = (problem) => language === "en" && problem.message;

/** @param {DocumentWarning} warning */
export function warningText(warning) {
  const { code, page, cause, fileName } = warning;
  const summary = message(`warning.${code}.summary`);
  // A page that could not be read has its error for a warning.
  if (!summary) return `${errorText(warning)} (${t.page(page ?? 1)})`;
  const causeText = cause ? labelOf(`error.${cause}.summary`) : "";
  const text = summary.replace("{page}", String(page ?? 1)).replace("{cause}", causeText);
  return fileName ? `${text} (${fileName})` : text;
}
