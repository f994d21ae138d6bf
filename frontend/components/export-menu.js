import { fill, h } from "../dom.js";
import { language, t } from "../language.js";
import { isFiltered, sortedPapers, visiblePapers } from "../papers.js";
import { state } from "../store.js";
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

/** @param {import("../papers.js").Listed[]} papers */
const chosen = (papers) => ({
  documents: papers.map(({ result, paper }) => ({ fileHash: result.fileHash, papers: [paper.id] })),
});

/** @param {() => import("../papers.js").Listed[]} selected */
export const selectionExportMenu = (selected) =>
  menu(t.export, ...exportLinks(`folders/${state.folder}`, t.exports, () => chosen(selected())));

/** @param {string} path of the folder, of which it exports the papers that the table shows */
export function tableExportMenu(path) {
  const scope = h("p");
  const filtered = () => (isFiltered() ? chosen(visiblePapers()) : undefined);
  const links = exportLinks(path, t.exports, filtered);
  const element = menu(t.export, scope, ...links);
  element.querySelector("summary")?.addEventListener("click", () => {
    const [shown, all] = [visiblePapers().length, sortedPapers().length];
    fill(scope, isFiltered() ? t.exportsFiltered(shown, all) : t.exportsAll);
    for (const link of links) link.hidden = isFiltered() && !shown;
  });
  return element;
}
