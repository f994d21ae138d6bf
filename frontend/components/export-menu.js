import { fill, h } from "../dom.js";
import { language, t } from "../language.js";
import { isFiltered, sortedPapers, visiblePapers } from "../papers.js";
import { menu } from "./dialogs.js";
import { downloadLink } from "./download.js";

/**
 * @param {string} path of the folder
 * @param {Record<string, string>} labels by kind of file
 * @param {() => unknown} [selection]
 */
export function exportLinks(path, labels, selection) {
  const query = `lang=${language}&style=${language === "fr" ? "french" : "international"}`;
  return Object.entries(labels).map(([kind, label]) =>
    downloadLink(label, `${path}/export.${kind}?${query}`, { selection }),
  );
}

function filteredDocuments() {
  if (!isFiltered()) return undefined;
  const documents = visiblePapers().map(({ result, paper }) => ({
    fileHash: result.fileHash,
    papers: [paper.id],
  }));
  return { documents };
}

/** @param {string} path of the folder, of which it exports the papers that the table shows */
export function tableExportMenu(path) {
  const scope = h("p");
  const links = exportLinks(path, t.exports, filteredDocuments);
  const element = menu(t.export, scope, ...links);
  element.querySelector("summary")?.addEventListener("click", () => {
    const [shown, all] = [visiblePapers().length, sortedPapers().length];
    fill(scope, isFiltered() ? t.exportsFiltered(shown, all) : t.exportsAll);
    for (const link of links) link.hidden = isFiltered() && !shown;
  });
  return element;
}
