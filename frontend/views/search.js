import { call, pathOf } from "../api.js";
import { toastOnError } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";

const MOST_BOXES = 40;

/** @param {Hit} hit */
function snippet({ snippet: text, marks }) {
  const characters = [...text]; // The offsets count code points.
  const edges = [0, ...marks.flat(), characters.length];
  return edges.slice(1).map((end, index) => {
    const piece = characters.slice(edges[index], end).join("");
    return index % 2 ? h("mark", {}, piece) : piece;
  });
}

/** @param {Route} route */
export async function searchView({ query, signal }) {
  const [q, folder] = [query.get("q") ?? "", query.get("folder") ?? ""];
  /** @type {{folders: Folder[]}} */
  const { folders } = await call("folders", { signal });
  const names = new Map(folders.map((each) => [each.folderHash, each.name]));
  const list = h("ul", { class: "hits" });

  /** @param {Hit} hit */
  function item(hit) {
    const boxes = hit.boxes.slice(0, MOST_BOXES).join("_");
    const href = `#/${pathOf(hit)}?page=${hit.page}${boxes && `&boxes=${boxes}`}`;
    const where = h(
      "small",
      { class: "muted" },
      `${names.get(hit.folderHash)} · ${t.page(hit.page)}`,
    );
    return h(
      "li",
      {},
      h(
        "a",
        { href, class: "card" },
        h("strong", {}, hit.fileName),
        where,
        h("span", {}, ...snippet(hit)),
      ),
    );
  }
  async function load() {
    const asked = new URLSearchParams({ q, folder, offset: String(list.childElementCount) });
    const { hits, hasMore } = await call(`search?${asked}`, { signal });
    list.append(...hits.map(item));
    more.hidden = !hasMore;
  }
  const more = button(t.showMore, toastOnError(load));
  await load();
  const everywhere = h("a", { href: `#/search?${new URLSearchParams({ q })}` }, t.searchAll);
  /** @type {[string, string]} */
  const back = folder ? [names.get(folder) ?? folder, `#/folders/${folder}`] : [t.folders, "#/"];
  return h(
    "div",
    { class: "stack" },
    heading(back, t.resultsFor(q), Boolean(folder) && everywhere),
    list.childElementCount ? list : h("p", { class: "empty" }, t.noHits),
    more,
    h("p", { class: "muted" }, t.searchHint),
  );
}
