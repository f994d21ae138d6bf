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

/** @type {(error: any) => string} its cause and its cure, in the reader's language */
export function errorText(error) {
  if (error.code === "offline") return t.noAnswer;
  const summary = message(`error.${error.code}.summary`);
  const status = error.code === "fetch-failed" && error.message.match(/answered (\d+)/)?.[1];
  return status ? `${summary} (HTTP ${status})` : (summary ?? error.message);
}

/** @param {DocumentWarning} warning */
export function warningText(warning) {
  const cause = warning.cause && message(`error.${warning.cause}.summary`);
  const summary = message(`warning.${warning.code}.summary`);
  if (!summary || (warning.cause && !cause && language === "en")) return warning.message;
  return summary.replace("{page}", String(warning.page ?? 1)).replace("{cause}", cause || "");
}
