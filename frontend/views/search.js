import { call, pathOf } from "../api.js";
import { heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { t } from "../language.js";
import { follow, poll, pollLater } from "../store.js";

const MOST_BOXES = 40;
const FIRST_HITS = 20;
const MOST_HITS_A_REPLY = 200;

/** @param {Hit} hit */
function snippet({ snippet: text, marks }) {
  const characters = [...text]; // The offsets count code points.
  const edges = [0, ...marks.flat(), characters.length];
  return edges.slice(1).map((end, index) => {
    const piece = characters.slice(edges[index], end).join("");
    return index % 2 ? h("mark", {}, piece) : piece;
  });
}

/** @param {Hit & {folderName: string}} hit */
function item(hit) {
  const boxes = hit.boxes.slice(0, MOST_BOXES).join("_");
  const href = `#/${pathOf(hit)}?page=${hit.page}${boxes && `&boxes=${boxes}`}`;
  return h(
    "li",
    {},
    h(
      "a",
      { href, class: "card" },
      h("strong", {}, hit.fileName),
      h("small", { class: "muted" }, `${hit.folderName} · ${t.page(hit.page)}`),
      h("span", {}, ...snippet(hit)),
    ),
  );
}

/**
 * Always from the first, since their order changes as documents come and go.
 * @param {{q: string, folder: string}} search
 * @param {number} count
 * @param {AbortSignal} signal
 */
async function firstHits(search, count, signal) {
  const found = { hits: /** @type {Hit[]} */ ([]), hasMore: true, incomplete: false };
  for (let offset = 0; offset < count && found.hasMore; offset += MOST_HITS_A_REPLY) {
    const limit = Math.min(count - offset, MOST_HITS_A_REPLY);
    const asked = new URLSearchParams({ ...search, offset: `${offset}`, limit: `${limit}` });
    const { hits, hasMore, incomplete } = await call(`search?${asked}`, { signal });
    found.hits.push(...hits);
    found.hasMore = hasMore;
    found.incomplete ||= incomplete;
  }
  return found;
}

/** @param {Route} route */
export async function searchView({ query, signal, kept }) {
  const [q, folder] = [query.get("q") ?? "", query.get("folder") ?? ""];
  kept.shown ??= FIRST_HITS;
  let names = new Map();
  const status = h("p", { role: "status" });
  const list = h("ul", { class: "hits" });
  const drawHits = liveList(list, item);
  const more = button(t.showMore, () => {
    kept.shown = list.childElementCount + FIRST_HITS;
    poll();
  });

  async function load() {
    // The folders first: a document that they no longer show as pending is then among the hits.
    /** @type {{folders: Folder[]}} */
    const { folders } = await call("folders", { signal });
    const { hits, hasMore, incomplete } = await firstHits({ q, folder }, kept.shown, signal);
    names = new Map(folders.map((each) => [each.folderHash, each.name]));
    drawHits(hits.map((hit) => ({ ...hit, folderName: names.get(hit.folderHash) ?? "" })));
    more.hidden = !hasMore;
    const said = incomplete ? t.stillIndexing : hits.length ? "" : t.noHits;
    if (status.textContent !== said) status.textContent = said;
    status.className = incomplete ? "card warning" : "empty";
    status.hidden = !said;
    const isReading = folders.some(
      (each) => each.hasPending && ["", each.folderHash].includes(folder),
    );
    if (incomplete || isReading) pollLater();
  }
  await follow(load, signal);
  const everywhere = h("a", { href: `#/search?${new URLSearchParams({ q })}` }, t.searchAll);
  /** @type {[string, string]} */
  const back = folder ? [names.get(folder) ?? folder, `#/folders/${folder}`] : [t.folders, "#/"];
  return h(
    "div",
    { class: "stack" },
    heading(back, t.resultsFor(q), Boolean(folder) && everywhere),
    status,
    list,
    more,
    h("p", { class: "muted" }, t.searchHint),
  );
}
