/** Who did what, in a document, a folder or the office: the latest first, a day at a time. */

import { call, pathOf } from "../api.js";
import { eventLine } from "../components/event-line.js";
import { backToFolder, heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { localDayText } from "../format.js";
import { t } from "../language.js";
import { follow, listed, poll, state } from "../store.js";

const EVENTS_AT_ONCE = 100;

/** @param {[string, HistoryEvent[]]} day */
const daySection = ([day, events]) =>
  h("section", {}, h("h2", {}, day), h("ul", { class: "card" }, ...events.map(eventLine)));

/** @type {(events: HistoryEvent[]) => [string, HistoryEvent[]][]} */
function byDay(events) {
  const days = new Map();
  for (const event of events) {
    const day = localDayText(event.timestamp);
    if (!days.has(day)) days.set(day, []);
    days.get(day).push(event);
  }
  return [...days];
}

/** @param {Route} route */
async function headingOf({ params: [folderHash, fileHash], signal }) {
  if (!folderHash) return heading([t.folders, "#/"], t.history.ofOffice);
  const [back] = await Promise.all([backToFolder(folderHash, signal), listed()]);
  if (!fileHash) return heading(back, t.history.ofFolder);
  const entry = [...state.results, ...state.pendingFiles, ...state.errors].find(
    (each) => each.fileHash === fileHash,
  );
  return heading(
    entry ? [entry.fileName ?? fileHash, `#/${pathOf(entry)}`] : back,
    t.history.ofDocument,
  );
}

/** @param {Route} route */
export async function historyView(route) {
  const {
    params: [folderHash, fileHash],
    signal,
    kept,
  } = route;
  const path = folderHash ? `folders/${folderHash}/history` : "history";
  const [days, keptFor] = [h("div", { class: "stack" }), h("p", { class: "muted" })];
  const none = h("p", { class: "empty muted" }, t.history.none);
  const setDays = liveList(days, daySection);
  kept.pages ??= 1;

  /** @type {(before: string | null) => Promise<HistoryPage>} */
  function pageBefore(before) {
    const narrowing = { ...(fileHash && { fileHash }), ...(before && { before }) };
    const query = new URLSearchParams({ limit: String(EVENTS_AT_ONCE), ...narrowing });
    return call(`${path}?${query}`, { signal });
  }
  /** All that is shown is asked for again: a document's name goes when it is erased. */
  async function load() {
    let page = await pageBefore(null);
    const { events } = page;
    for (let count = 1; count < kept.pages && page.next; count++) {
      page = await pageBefore(page.next);
      events.push(...page.events);
    }
    setDays(byDay(events));
    [more.hidden, none.hidden] = [!page.next, events.length > 0];
    keptFor.textContent = t.history.keptFor(page.keptDays);
  }
  const more = button(t.showMore, () => {
    kept.pages++;
    return poll();
  });
  const [top] = await Promise.all([headingOf(route), follow(load, signal)]);
  return h("div", { class: "stack settings history" }, top, keptFor, days, none, more);
}
