/** The papers of one alarm, side by side. */

import { call, pathOf } from "../api.js";
import { pagesText } from "../components/boundaries.js";
import { checkCard, checkTone } from "../components/checks.js";
import { fetchFolder, heading } from "../components/heading.js";
import { valueLink } from "../components/values.js";
import { viewer } from "../components/viewer.js";
import { h, liveList } from "../dom.js";
import { valueText } from "../format.js";
import { fieldLabel, labelOf, language, t } from "../language.js";
import { resultOf } from "../open-document.js";
import { addressOf, valueIn } from "../papers.js";
import { placeAddress, placeText } from "../places.js";
import { config, state, subscribe } from "../store.js";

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

/** @type {(check: Check, side: Side, signal: AbortSignal) => Promise<Element | false>} */
async function column(check, { mention, place }, signal) {
  const { code, details } = check;
  const isElsewhere = mention.folderHash !== state.folder;
  const folder = isElsewhere && (await fetchFolder(mention.folderHash, signal));
  const result = resultOf(await call(pathOf(mention), { signal }));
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
    folder && h("a", { href: `#/folders/${folder.folderHash}` }, t.inFolder(folder.name)),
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

/** @param {Route} route */
export async function compareView({ params: [folderHash, id], signal }) {
  const folder = await fetchFolder(folderHash, signal);
  /** @type {[string, string]} */
  const back = [folder.name, `#/folders/${folderHash}`];
  /** @param {{checks: Check[], dismissed: Dismissed[]}} lists */
  const among = ({ checks, dismissed }) =>
    [...checks, ...dismissed].filter((each) => each.id === id);
  const [check] = among(await call(`folders/${folderHash}/checks?lang=${language}`, { signal }));
  if (!check) {
    const gone = h("p", { class: "empty muted" }, t.checkIsGone);
    return h("div", { class: "stack" }, heading(back, t.alarms), gone);
  }
  const card = h("ul", { class: "checks" });
  const setCard = liveList(card, checkCard);
  subscribe(() => setCard(state.checkedVersion ? among(state) : [check]), signal);
  const sides = sidesOf(check);
  const columns = await Promise.all(
    sides.slice(0, MOST_SHOWN).map((side) => column(check, side, signal)),
  );
  const toSale = Boolean(sides[0]?.place) && h("a", { href: `${back[1]}/sale` }, t.sale.see);
  return h(
    "div",
    { class: "stack wide" },
    heading(back, labelOf(`check.${check.code}.title`), toSale),
    card,
    h("div", { class: `side-by-side ${sides[0]?.place ? "places" : ""}` }, ...columns),
    sides.length > MOST_SHOWN && h("p", { class: "muted" }, t.andMore(sides.length - MOST_SHOWN)),
  );
}
