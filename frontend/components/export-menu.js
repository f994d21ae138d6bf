import { h } from "../dom.js";
import { language, t } from "../language.js";
import { menu } from "./dialogs.js";

/**
 * @param {string} path of the folder
 * @param {Record<string, string>} labels by kind of file
 */
export function exportMenu(path, labels) {
  const query = `lang=${language}&style=${language === "fr" ? "french" : "international"}`;
  const links = Object.entries(labels).map(([kind, label]) =>
    h("a", { href: `api/${path}/export.${kind}?${query}`, download: true }, label),
  );
  return menu(t.export, ...links);
}
