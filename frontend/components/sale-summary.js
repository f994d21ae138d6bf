/** A sale in a few words, and how far its file is from complete. */

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { amountText, dateText } from "../format.js";
import { language, t } from "../language.js";
import { holdsADeed } from "../papers.js";
import { follow, listed, pollSoon, state } from "../store.js";
import { itemBadge } from "./state-badge.js";

/** @type {ItemState[]} */
const COUNTED = ["missing", "expired", "to-confirm", "present"];

/** @param {NonNullable<Checklist["sale"]>} sale */
export function saleFacts({ price, currency, parcels, signingDate }) {
  const facts = [
    price && amountText(price, currency),
    parcels.length > 0 && t.sale.parcels(parcels),
    signingDate && t.sale.signing(dateText(signingDate)),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {Checklist} checklist how many items are in each state */
export function itemCounts({ sections }) {
  const items = sections.flatMap((section) => section.items);
  const badges = COUNTED.map((wanted) => {
    const count = items.filter((item) => item.state === wanted).length;
    return count > 0 && itemBadge(wanted, t.sale.counts[wanted](count));
  });
  return h("span", { class: "actions" }, ...badges);
}

/**
 * The way to the sale's view, which appears once the folder holds a sale.
 * @param {AbortSignal} signal
 */
export function saleCard(signal) {
  const path = `folders/${state.folder}`;
  const card = h("a", { class: "card sale-card", href: `#/${path}/sale`, hidden: true });
  /** @param {Checklist} checklist */
  function draw(checklist) {
    card.hidden = !checklist.sale;
    if (!checklist.sale) return;
    const facts = h("span", { class: "muted" }, saleFacts(checklist.sale));
    fill(card, h("strong", {}, t.sale.open), facts, itemCounts(checklist));
  }
  follow(async () => {
    await listed();
    if (holdsADeed()) draw(await call(`${path}/checklist?lang=${language}`, { signal }));
    else card.hidden = true;
  }, signal).catch(pollSoon); // The folder does not wait for it.
  return card;
}
