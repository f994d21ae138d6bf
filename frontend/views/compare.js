/** The papers of one alarm, side by side. */

import { call, pathOf } from "../api.js";
import { pagesText } from "../components/boundaries.js";
import { checkCard, checkTone } from "../components/checks.js";
import { backToFolder, fetchFolder, heading } from "../components/heading.js";
import { valueLink } from "../components/values.js";
import { viewer } from "../components/viewer.js";
import { fill, h, whenChanged } from "../dom.js";
import { valueText } from "../format.js";
import { fieldLabel, labelOf, language, t } from "../language.js";
import { resultOf } from "../open-document.js";
import { addressOf, valueIn } from "../papers.js";
import { placeAddress, placeText } from "../places.js";
import { config, follow, state } from "../store.js";

const MOST_SHOWN = 12;
/** Of zoom, without which a deed's words cannot be read. */
const STEPS_ON_A_PHONE = 2;

/** @typedef {{mention: CheckedPaper, place?: PaperPlace}} Side */

/** @type {(check: Check) => Side[]} the places that it gives, or else its papers, the marked first */
function sidesOf({ details: { papers, places } }) {
  if (!places?.length) {
    const sorted = papers.toSorted((a, b) => Number(b.marked) - Number(a.marked));
    return sorted.map((mention) => ({ mention }));
  }
  return places.map((place) => {
    const its = papers.find(
      (each) => each.fileHash === place.fileHash && each.paper === place.paper,
    );
    return { place, mention: its ?? { ...place, folderHash: state.folder, marked: false } };
  });
}

/** @typedef {(place: Place | undefined) => void} Show */

/** @type {(place: PaperPlace, currency: string, show: Show) => Element} */
function valueAt(place, currency, show) {
  const text = placeText(place, currency);
  show(place);
  return h("p", { class: "place" }, Boolean(text) && valueLink(text, place, show));
}

/** @type {(check: Check, result: Result, paper: Paper, show: Show) => Element} */
function comparedValues({ code, details }, result, paper, show) {
  const names = (details.field ? [details.field] : config.checks[code].comparedFields).filter(
    (name) => paper.fields[name],
  );
  const entity = result.entities.find(
    (each) =>
      paper.pages.includes(each.page ?? 0) &&
      (code === "expired-id" ? each.type === "mrz" : each.value === details.value),
  );
  show(entity ?? paper.fields[names[0]]);
  const rows = names.map((name) => {
    const text = valueText(name, valueIn(paper, name), valueIn(paper, "currency"));
    const value = valueLink(text, paper.fields[name], show);
    return h("div", {}, h("dt", {}, fieldLabel(name, paper.type)), h("dd", {}, value));
  });
  return h("dl", { class: "values" }, ...rows);
}

/** @typedef {Side & {folderName?: string, result?: Result}} LoadedSide */

/** @type {(side: Side, signal: AbortSignal) => Promise<LoadedSide>} */
async function loadSide(side, signal) {
  const { folderHash } = side.mention;
  const folder = folderHash === state.folder ? undefined : await fetchFolder(folderHash, signal);
  const result = resultOf(await call(pathOf(side.mention), { signal }));
  return { ...side, folderName: folder?.name, result };
}

/** @type {(check: Check, side: LoadedSide) => Element | false} */
function column(check, { mention, place, folderName, result }) {
  const { code, details } = check;
  const paper = result?.papers.find((each) => each.id === mention.paper);
  if (!result || !paper) return false;
  const pages = viewer(result);
  /** @type {Show} */
  const show = (lit) => pages.light(lit?.page ?? paper.pages[0], lit?.box ? [lit.box] : []);
  if (place?.box && matchMedia("(width < 36rem)").matches) pages.magnify(STEPS_ON_A_PHONE);
  const href = place ? placeAddress(place) : addressOf({ result, paper });
  const currency = String(details.currency ?? valueIn(paper, "currency"));
  const isMarked = mention.marked && details.papers.length > 1;
  const top = h(
    "div",
    { class: "actions" },
    h("h2", {}, h("a", { href }, result.fileName)),
    result.papers.length > 1 && h("small", { class: "muted" }, pagesText(paper)),
    folderName && h("a", { href: `#/folders/${mention.folderHash}` }, t.inFolder(folderName)),
    isMarked && h("small", { class: "badge solid" }, code === "duplicate" ? t.isCopy : t.differs),
  );
  return h(
    "section",
    { class: isMarked && `marked ${checkTone(check)}` },
    top,
    place ? valueAt(place, currency, show) : comparedValues(check, result, paper, show),
    pages.element,
  );
}

/** @type {(back: import("../components/heading.js").Back, check: Check, sides: LoadedSide[]) => import("../dom.js").Child[]} */
function comparison(back, check, sides) {
  const hasPlaces = Boolean(sides[0]?.place);
  const toSale = hasPlaces && h("a", { href: `${back[1]}/sale` }, t.sale.see);
  const columns = sides.map((side) => column(check, side));
  const others = sidesOf(check).length - sides.length;
  return [
    heading(back, labelOf(`check.${check.code}.title`), toSale),
    h("ul", { class: "checks" }, checkCard(check)),
    h("div", { class: `side-by-side ${hasPlaces ? "places" : ""}` }, ...columns),
    others > 0 && h("p", { class: "muted" }, t.andMore(others)),
  ];
}

/** @param {Route} route */
export async function compareView({ params: [folderHash, id], signal }) {
  const back = await backToFolder(folderHash, signal);
  const view = h("div", { class: "stack wide" });
  const show = whenChanged(
    (/** @type {{check?: Check, sides: LoadedSide[]}} */ { check, sides }) => {
      if (check) fill(view, ...comparison(back, check, sides));
      else fill(view, heading(back, t.alarms), h("p", { class: "empty muted" }, t.checkIsGone));
    },
  );
  await follow(async () => {
    /** @type {{checks: Check[], dismissed: Dismissed[]}} */
    const { checks, dismissed } = await call(`folders/${folderHash}/checks?lang=${language}`, {
      signal,
    });
    const check = [...checks, ...dismissed].find((each) => each.id === id);
    const sides = check ? sidesOf(check).slice(0, MOST_SHOWN) : [];
    show({ check, sides: await Promise.all(sides.map((side) => loadSide(side, signal))) });
  }, signal);
  return view;
}
