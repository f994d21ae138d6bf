/** A folder's sale: its alarms, its checklist and its people. */

import { call } from "../api.js";
import { checklistSection } from "../components/checklist.js";
import { askForOfficeList, askToResetList } from "../components/checklist-dialogs.js";
import { checkList } from "../components/checks.js";
import { menu, toastOnError } from "../components/dialogs.js";
import { exportLinks } from "../components/export-menu.js";
import { backToFolder, heading } from "../components/heading.js";
import { peopleList } from "../components/people.js";
import { saleFacts } from "../components/sale-summary.js";
import { stateBadge } from "../components/state-badge.js";
import { button, fill, h } from "../dom.js";
import { language, t } from "../language.js";
import { isToCheck, mentionIn, sortedPapers } from "../papers.js";
import { placeLink } from "../places.js";
import { mayEdit, me } from "../rights.js";
import { config, follow, listed, poll, state, subscribe } from "../store.js";
import { inTurn } from "../unsaved.js";

/** @param {Check} check those that only concern bills stay in the folder's view */
const isOfSale = (check) =>
  check.details.places?.length ||
  sortedPapers().some(
    (each) => mentionIn(check, each) && !config.billTypes.includes(each.paper.type),
  );

/** @param {PaperPlace} deed whose price and dates head the view, sure or not */
const doubtOn = (deed) =>
  sortedPapers()
    .filter(isToCheck)
    .some(({ result, paper }) => result.fileHash === deed.fileHash && paper.id === deed.paper) &&
  stateBadge("to-check");

/** @param {Route} route */
export async function saleView({ params: [hash], signal }) {
  const path = `folders/${hash}`;
  // A link to a paper needs the folder's listing.
  const [back] = await Promise.all([backToFolder(hash, signal), listed()]);
  const [list, people] = [checklistSection(change), peopleList()];
  const facts = h("p", { class: "client" });

  /** @type {Checklist} */
  let shown;
  /** @param {Checklist} checklist */
  function show(checklist) {
    shown = checklist;
    const { sale } = checklist;
    list.update(checklist);
    fill(
      facts,
      sale && h("span", {}, saleFacts(sale)),
      sale && placeLink(sale.deed),
      sale && doubtOn(sale.deed),
    );
  }
  /** @type {import("../components/checklist.js").Change} */
  async function change(method, item, json) {
    const target = `${path}/checklist${item ? `/${encodeURIComponent(item)}` : ""}`;
    await inTurn(() => call(`${target}?lang=${language}`, { method, json }).then(show));
    poll();
  }
  async function load() {
    const [checklist, named] = await Promise.all([
      call(`${path}/checklist?lang=${language}`, { signal }),
      call(`${path}/people`, { signal }),
    ]);
    show(checklist);
    people.update(named.people);
  }

  await follow(() => inTurn(load), signal);
  const pending = h("p", { class: "card warning" }, t.stillReading);
  subscribe(() => {
    pending.hidden = !state.hasPending;
    show(shown); // It also tells of the folder's papers and alarms.
  }, signal);
  const editOfficeList = () => askForOfficeList(poll);
  const top = heading(
    back,
    t.sale.title,
    button(t.sale.checklist, () => list.element.scrollIntoView(), { class: "when-narrow" }),
    button(t.sale.people, () => people.element.scrollIntoView(), { class: "when-narrow" }),
    menu(t.export, ...exportLinks(path, t.sale.exports)),
    mayEdit() &&
      menu(
        t.more,
        button(t.sale.officeList, toastOnError(editOfficeList), { hidden: !me.isAdmin }),
        button(t.sale.resetList, () => askToResetList(change)),
      ),
  );
  return h(
    "div",
    { class: "stack folder sale" },
    h("div", {}, top, facts),
    pending,
    checkList(signal, isOfSale, Infinity),
    h("div", { class: "list-and-people" }, list.element, people.element),
  );
}
