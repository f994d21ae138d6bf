/** What a sale needs, for each party and for the property, and what is there. */

import { button, fill, h } from "../dom.js";
import { dateText } from "../format.js";
import { t } from "../language.js";
import { placeLink } from "../places.js";
import { state } from "../store.js";
import { askForItem, askToChangeItem } from "./checklist-dialogs.js";
import { checkBadge, checkTone } from "./checks.js";
import { copy, toastOnError } from "./dialogs.js";
import { itemCounts } from "./sale-summary.js";
import { section } from "./sections.js";
import { itemBadge } from "./state-badge.js";
import { problemList } from "./warnings.js";

/**
 * A request to the folder's checklist, whose answer is then shown.
 * @typedef {(method: string, item?: string, json?: object) => Promise<void>} Change
 */

/** The warnings that a correction of the deed ends. */
const OF_THE_DEED = ["no-parties", "parties-in-part", "no-parcels", "no-signing-date"];

/** @param {ChecklistItem} item */
const isToAskFor = ({ state }) => state === "missing" || state === "expired";

/** @param {Checklist} checklist what is missing or out of date, to paste in a message */
function request({ sections }) {
  const lists = sections.flatMap(({ title, items }) => {
    const lines = items
      .filter(isToAskFor)
      .map(({ label, state }) => `- ${state === "expired" ? t.sale.toRenew(label) : label}`);
    return lines.length ? [[title, ...lines].join("\n")] : [];
  });
  return lists.join("\n\n");
}

/** @param {PaperPlace} place a forged RIB is in the folder, and must not look in order for that */
const graveAlarmsAt = ({ fileHash, paper }) =>
  state.checks.filter(
    (check) =>
      checkTone(check) === "danger" &&
      check.details.papers.some(
        (each) => each.marked && each.fileHash === fileHash && each.paper === paper,
      ),
  );

/** @type {(item: ChecklistItem, part: ChecklistSection, change: Change) => Element} */
function itemRow(item, part, change) {
  const edit = button(t.sale.edit, () => askToChangeItem(item, part, change), {
    class: "quiet",
    id: `edit-${item.id}`,
    "aria-label": `${t.sale.edit} (${item.label}, ${part.title})`,
  });
  async function setPresent() {
    edit.focus();
    await change("PATCH", item.id, { state: "present" });
  }
  const isToTick = item.state === "to-confirm" || (item.isAdded && item.state === "missing");
  const tick = button(t.sale.tick, toastOnError(setPresent), {
    class: "quiet",
    "aria-label": `${t.sale.tick} (${item.label}, ${part.title})`,
  });
  const about = h(
    "div",
    {},
    h("strong", {}, item.label),
    h("small", { class: "muted" }, item.reason),
    item.paper && h("small", {}, placeLink(item.paper)),
    ...(item.paper ? graveAlarmsAt(item.paper) : []).map(checkBadge),
    item.note && h("small", { class: "note" }, item.note),
  );
  const actions = h("span", { class: "for-editors" }, isToTick && tick, edit);
  return h("li", { "data-state": item.state }, itemBadge(item.state), about, actions);
}

/** @type {(part: ChecklistSection, change: Change) => Element} */
function partOfList(part, change) {
  const add = button(t.sale.add, () => askForItem(part, change), {
    class: "quiet for-editors",
    id: `add-${part.id}`,
    "aria-label": `${t.sale.add} (${part.title})`,
  });
  return h(
    "div",
    {},
    h("div", { class: "tools" }, h("h3", {}, part.title), add),
    h("ul", { class: "items" }, ...part.items.map((item) => itemRow(item, part, change))),
  );
}

/** @param {Change} change */
export function checklistSection(change) {
  const body = h("div", { class: "stack" });
  const element = section(t.sale.checklist, body);
  let drawn = "";
  /** @param {Checklist} checklist */
  function draw(checklist) {
    const { sale, sections, warnings } = checklist;
    if (!sale) return fill(body, h("p", { class: "muted" }, t.sale.none));
    const text = request(checklist);
    const copying = button(
      t.sale.copyRequest,
      toastOnError(() => copy(text)),
      { class: "quiet", hidden: !text },
    );
    fill(
      body,
      h("div", { class: "tools" }, itemCounts(checklist), copying),
      warnings.length > 0 &&
        problemList(warnings, (each) => OF_THE_DEED.includes(each.code) && placeLink(sale.deed)),
      ...sections.map((part) => partOfList(part, change)),
      h("small", { class: "muted" }, t.sale.judgedOn(dateText(sale.judgedOn)), " ", t.sale.caveat),
    );
  }
  return {
    element,
    /** @param {Checklist} checklist */
    update(checklist) {
      const latest = JSON.stringify([checklist, state.checks.map((check) => check.id)]);
      if (drawn === latest) return;
      drawn = latest;
      const focused = body.contains(document.activeElement) && document.activeElement?.id;
      draw(checklist);
      if (focused) document.getElementById(focused)?.focus();
    },
  };
}
