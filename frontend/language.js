import { en } from "./words/en.js";
import { fr } from "./words/fr.js";

const preferred = navigator.languages.find((tag) => /^(fr|en)\b/.test(tag));
export let language = localStorage.getItem("language") ?? preferred?.slice(0, 2) ?? "fr";
/** The words of the current language. */
export let w = language === "en" ? en : fr;

export function switchLanguage() {
  [language, w] = language === "en" ? ["fr", fr] : ["en", en];
  localStorage.setItem("language", language);
}

/** The reader's own region, where it goes with the language. */
export const locale = () => (preferred?.startsWith(language) ? preferred : language);

/**
 * @param {Record<string, string>} table
 * @param {string} key which a later server may have added
 */
export const named = (table, key) => table[key] ?? key;

/** @param {any} problem its cause and its cure, in the reader's language */
export function explained(problem) {
  const worded = /** @type {Record<string, string>} */ (w.errors)[problem.code];
  const status = problem.code === "fetch-failed" && problem.message.match(/answered (\d+)/)?.[1];
  return status ? `${worded} (HTTP ${status})` : (worded ?? problem.message);
}
