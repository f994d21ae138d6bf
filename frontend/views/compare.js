import { call, pathOf } from "../api.js";
import { checkTone, subjectOf } from "../components/checks.js";
import { fetchFolder, heading } from "../components/heading.js";
import { valueLink } from "../components/values.js";
import { viewer } from "../components/viewer.js";
import { h } from "../dom.js";
import { fieldText } from "../format.js";
import { labelOf, language, t } from "../language.js";
import { config } from "../store.js";

const MOST_SHOWN = 12;

/**
 * @param {Result} result
 * @param {Check} check
 */
function column(result, { code, details }) {
  const pages = viewer(result);
  const names = (details.field ? [details.field] : config.checks[code].comparedFields).filter(
    (name) => result.fields[name],
  );
  const entity = result.entities.find((each) =>
    code === "expired-id" ? each.type === "mrz" : each.value === details.value,
  );
  /** @param {Place | undefined} place */
  const show = (place) => pages.light(place?.page ?? 1, place?.box ? [place.box] : []);
  show(entity ?? result.fields[names[0]]);
  const rows = names.map((name) =>
    h(
      "div",
      {},
      h("dt", {}, labelOf(`field.${name}`)),
      h("dd", {}, valueLink(fieldText(result, name), result.fields[name], show)),
    ),
  );
  const title = h("h2", {}, h("a", { href: `#/${pathOf(result)}` }, result.fileName));
  return h("section", {}, title, h("dl", { class: "values" }, ...rows), pages.element);
}

/** @param {Route} route */
export async function compareView({ params: [folderHash, code, first], query, signal }) {
  const folder = await fetchFolder(folderHash, signal);
  const top = heading([folder.name, `#/folders/${folderHash}`], labelOf(`check.${code}.title`));
  /** @type {{checks: Check[]}} */
  const { checks } = await call(`folders/${folderHash}/checks?lang=${language}`, { signal });
  const check = checks.find(
    (each) =>
      each.code === code &&
      each.fileHashes.includes(first) &&
      subjectOf(each) === (query.get("about") ?? ""),
  );
  if (!check)
    return h("div", { class: "stack" }, top, h("p", { class: "empty muted" }, t.checkIsGone));
  /** @type {Result[]} */
  const results = await Promise.all(
    check.fileHashes
      .slice(0, MOST_SHOWN)
      .map((fileHash) =>
        call(pathOf({ folderHash, fileHash }), { signal }).then(
          (entry) => entry.earlierResult ?? entry,
        ),
      ),
  );
  const unseen = check.fileHashes.length - results.length;
  return h(
    "div",
    { class: "stack wide" },
    top,
    h("p", { class: `card ${checkTone(check)}` }, check.message),
    h("div", { class: "side-by-side" }, ...results.map((result) => column(result, check))),
    unseen > 0 && h("p", { class: "muted" }, t.andMore(unseen)),
  );
}
