import { call, pathOf } from "../api.js";
import { h } from "../dom.js";
import { fieldText } from "../format.js";
import { language, named, w } from "../language.js";
import { checkTone, subjectOf } from "../parts/checks.js";
import { folderNamed, heading } from "../parts/heading.js";
import { placed } from "../parts/values.js";
import { viewer } from "../parts/viewer.js";

const MOST_SHOWN = 12;
/** @type {Record<string, string[]>} */
const TELLING_FIELDS = {
  "iban-changed": ["iban", "date"],
  "totals-mismatch": ["total", "net", "tax"],
  duplicate: ["number", "date", "total"],
};

/**
 * @param {Result} result
 * @param {Check} check
 */
function column(result, { code, details }) {
  const pages = viewer(result);
  const names = (TELLING_FIELDS[code] ?? [details.field]).filter((name) => result.fields[name]);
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
      h("dt", {}, named(w.fields, name)),
      h("dd", {}, placed(fieldText(result, name), result.fields[name], show)),
    ),
  );
  const title = h("h2", {}, h("a", { href: `#/${pathOf(result)}` }, result.fileName));
  return h("section", {}, title, h("dl", { class: "values" }, ...rows), pages.element);
}

/** @param {Visit} visit */
export async function compareView({ params: [folderHash, code, first], query, signal }) {
  const folder = await folderNamed(folderHash, signal);
  const top = heading([folder.name, `#/folders/${folderHash}`], named(w.checks, code));
  /** @type {{checks: Check[]}} */
  const { checks } = await call(`folders/${folderHash}/checks?lang=${language}`, { signal });
  const check = checks.find(
    (each) =>
      each.code === code &&
      each.fileHashes.includes(first) &&
      subjectOf(each) === (query.get("about") ?? ""),
  );
  if (!check)
    return h("div", { class: "stack" }, top, h("p", { class: "empty muted" }, w.checkIsGone));
  /** @type {Result[]} */
  const results = await Promise.all(
    check.fileHashes
      .slice(0, MOST_SHOWN)
      .map((fileHash) => call(pathOf({ folderHash, fileHash }), { signal })),
  );
  const unseen = check.fileHashes.length - results.length;
  return h(
    "div",
    { class: "stack wide" },
    top,
    h("p", { class: `card ${checkTone(check)}` }, check.message),
    h("div", { class: "side-by-side" }, ...results.map((result) => column(result, check))),
    unseen > 0 && h("p", { class: "muted" }, w.andMore(unseen)),
  );
}
