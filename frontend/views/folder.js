import { call } from "../api.js";
import { activity } from "../components/activity.js";
import { addingZone } from "../components/adding.js";
import { askForAutomaticAnalysis } from "../components/analysis.js";
import { checkList } from "../components/checks.js";
import { clientLine } from "../components/client.js";
import { menu, toastOnError } from "../components/dialogs.js";
import { tableExportMenu } from "../components/export-menu.js";
import { trashFolder } from "../components/filing.js";
import { fetchFolder, heading, retitle } from "../components/heading.js";
import { askForName } from "../components/name-dialog.js";
import { askForOrder } from "../components/order-dialog.js";
import { saleCard } from "../components/sale-summary.js";
import { askForFeeds } from "../components/sources.js";
import { table } from "../components/table.js";
import { warningList } from "../components/warnings.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { addressOf, isToCheck, sortedPapers } from "../papers.js";
import { forgetReview } from "../review.js";
import { me } from "../rights.js";
import { follow, listed, poll, state, subscribe } from "../store.js";

/** @param {AbortSignal} signal */
function reviewButton(signal) {
  const toCheck = () => sortedPapers().filter(isToCheck);
  const start = button("", () => location.assign(addressOf(toCheck()[0], true)), {
    class: "primary for-editors",
  });
  subscribe(() => {
    const count = toCheck().length;
    start.textContent = t.toCheck(count);
    start.hidden = !count;
  }, signal);
  return start;
}

/** @param {Route} route */
export async function folderView(route) {
  const {
    params: [hash],
    signal,
  } = route;
  const folder = /** @type {FolderDetails} */ ({});
  /** @type {(() => void) | undefined} once its parts are made */
  let draw;
  async function load() {
    Object.assign(folder, { warnings: [] }, await fetchFolder(hash, signal));
    draw?.();
  }
  await Promise.all([follow(load, signal), listed()]);
  const path = `folders/${hash}`;
  forgetReview();

  /** @param {string} name */
  const rename = (name) => call(path, { method: "PATCH", json: { name } }).then(poll);
  const askToRename = () =>
    askForName({ title: t.rename, verb: t.save, label: t.folderName, value: folder.name }, rename);
  const trash = toastOnError(() => trashFolder(folder));
  const reordering = button(t.filing.reorder, askForOrder, { class: "for-editors" });
  const top = heading(
    [t.folders, "#/"],
    folder.name,
    reviewButton(signal),
    button(t.month.title, () => location.assign(`#/${path}/month`)),
    tableExportMenu(path),
    menu(
      t.more,
      button(t.rename, askToRename, { class: "for-editors" }),
      reordering,
      h("a", { href: `#/${path}/sale` }, t.sale.people),
      h("a", { href: `#/${path}/members`, hidden: !me.hasAccounts }, t.accounts.members),
      h("a", { href: `#/${path}/history` }, t.history.title),
      button(
        t.feeds,
        toastOnError(() => askForFeeds(hash)),
        { class: "for-editors" },
      ),
      button(t.analysisTitle, () => askForAutomaticAnalysis(folder), { class: "for-editors" }),
      h("a", { href: `#/${path}/bin` }, t.filing.bin),
      button(t.filing.trashFolder, trash, { class: "for-editors" }),
    ),
  );
  const [client, papers] = [clientLine(folder), table(folder.sales, route)];
  const warnings = h("div", { class: "stack" });
  draw = () => {
    retitle(top, folder.name);
    fill(warnings, Boolean(folder.warnings?.length) && warningList(folder.warnings ?? []));
    client.update(folder);
    papers.setSales(folder.sales);
  };
  draw();
  const empty = h("p", { class: "empty muted" }, t.emptyFolder);
  subscribe(() => {
    reordering.hidden = state.results.length < 2;
    empty.hidden =
      !state.version ||
      Boolean(state.problem) ||
      state.hasPending ||
      state.results.length + state.errors.length > 0;
  }, signal);
  return h(
    "div",
    { class: "stack folder" },
    h("div", {}, top, client.element),
    warnings,
    saleCard(signal),
    checkList(signal),
    addingZone(hash, signal),
    activity(signal),
    papers.element,
    empty,
  );
}
