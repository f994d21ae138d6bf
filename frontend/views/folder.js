import { call } from "../api.js";
import { activity } from "../components/activity.js";
import { addingZone } from "../components/adding.js";
import { askForAutomaticAnalysis } from "../components/analysis.js";
import { checkList } from "../components/checks.js";
import { clientLine } from "../components/client.js";
import { menu, showDialog, toastOnError } from "../components/dialogs.js";
import { tableExportMenu } from "../components/export-menu.js";
import { fetchFolder, heading } from "../components/heading.js";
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
import { dismiss, uploads } from "../uploads.js";
import { askForName } from "./folders.js";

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
  async function erase() {
    dismiss([...uploads].filter((each) => each.folder === hash));
    await call(path, { method: "DELETE" });
    location.replace("#/");
  }
  const askToErase = () =>
    showDialog(
      { title: t.eraseFolder(folder.name), verb: t.erase, danger: true, action: erase },
      h("p", {}, t.cannotUndo),
    );
  const top = heading(
    [t.folders, "#/"],
    folder.name,
    reviewButton(signal),
    button(t.month.title, () => location.assign(`#/${path}/month`)),
    tableExportMenu(path),
    menu(
      t.more,
      button(t.rename, () => askForName(t.rename, t.save, folder.name, rename)),
      h("a", { href: `#/${path}/sale` }, t.sale.people),
      h("a", { href: `#/${path}/members`, hidden: !me.hasAccounts }, t.accounts.members),
      button(
        t.feeds,
        toastOnError(() => askForFeeds(hash)),
        { class: "for-editors" },
      ),
      button(t.analysisTitle, () => askForAutomaticAnalysis(folder), { class: "for-editors" }),
      button(t.erase, askToErase),
    ),
  );
  const [client, papers] = [clientLine(folder), table(folder.sales, route)];
  const warnings = h("div", { class: "stack" });
  draw = () => {
    top.querySelector("h1")?.replaceChildren(folder.name);
    fill(warnings, Boolean(folder.warnings?.length) && warningList(folder.warnings ?? []));
    client.update(folder);
    papers.setSales(folder.sales);
  };
  draw();
  const empty = h("p", { class: "empty muted" }, t.emptyFolder);
  subscribe(() => {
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
