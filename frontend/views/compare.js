/** The papers of one alarm, side by side. */

import { call, pathOf } from "../api.js";
import { pagesText } from "../components/boundaries.js";
import { checkCard, checkTone } from "../components/checks.js";
import { fetchFolder, heading } from "../components/heading.js";
import { valueLink } from "../components/values.js";
import { viewer } from "../components/viewer.js";
import { h, liveList } from "../dom.js";
import { valueText } from "../format.js";
import { labelOf, language, t } from "../language.js";
import { resultOf } from "../open-document.js";
import { addressOf, valueIn } from "../papers.js";
import { config, state, subscribe } from "../store.js";

const MOST_SHOWN = 12;

/** @type {(check: Check, mention: CheckedPaper, signal: AbortSignal) => Promise<Element | false>} */
async function column(check, mention, signal) {
  const { code, details } = check;
  const isElsewhere = mention.folderHash !== state.folder;
  const folder = isElsewhere && (await fetchFolder(mention.folderHash, signal));
  const result = resultOf(await call(pathOf(mention), { signal }));
  const paper = result?.papers.find((each) => each.id === mention.paper);
  if (!result || !paper) return false;
  const pages = viewer(result);
  const names = (details.field ? [details.field] : config.checks[code].comparedFields).filter(
    (name) => paper.fields[name],
  );
  const entity = result.entities.find(
    (each) =>
      paper.pages.includes(each.page ?? 0) &&
      (code === "expired-id" ? each.type === "mrz" : each.value === details.value),
  );
  /** @param {Place | undefined} place */
  const show = (place) => pages.light(place?.page ?? paper.pages[0], place?.box ? [place.box] : []);
  show(entity ?? paper.fields[names[0]]);
  const rows = names.map((name) => {
    const text = valueText(name, valueIn(paper, name), valueIn(paper, "currency"));
    const value = valueLink(text, paper.fields[name], show);
    return h("div", {}, h("dt", {}, labelOf(`field.${name}`)), h("dd", {}, value));
  });
  const isMarked = mention.marked && details.papers.length > 1;
  const top = h(
    "div",
    { class: "actions" },
    h("h2", {}, h("a", { href: addressOf({ result, paper }) }, result.fileName)),
    result.papers.length > 1 && h("small", { class: "muted" }, pagesText(paper)),
    folder && h("a", { href: `#/folders/${folder.folderHash}` }, t.inFolder(folder.name)),
    isMarked && h("small", { class: "badge solid" }, code === "duplicate" ? t.isCopy : t.differs),
  );
  return h(
    "section",
    { class: isMarked && `marked ${checkTone(check)}` },
    top,
    h("dl", { class: "values" }, ...rows),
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
  subscribe(() => setCard(state.loaded ? among(state) : [check]), signal);
  const mentions = check.details.papers.toSorted((a, b) => Number(b.marked) - Number(a.marked));
  const columns = await Promise.all(
    mentions.slice(0, MOST_SHOWN).map((mention) => column(check, mention, signal)),
  );
  return h(
    "div",
    { class: "stack wide" },
    heading(back, labelOf(`check.${check.code}.title`)),
    card,
    h("div", { class: "side-by-side" }, ...columns),
    mentions.length > MOST_SHOWN &&
      h("p", { class: "muted" }, t.andMore(mentions.length - MOST_SHOWN)),
  );
}
