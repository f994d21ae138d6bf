/** From the address to a view. */

import { auth, call } from "./api.js";
import { drawBar } from "./components/bar.js";
import { showTitleOnTab } from "./components/heading.js";
import { drawNotices } from "./components/notices.js";
import { signIn } from "./components/sign-in.js";
import { button, fill, h } from "./dom.js";
import { catalogues, errorText, language, t } from "./language.js";
import { identify } from "./session.js";
import {
  config,
  isLasting,
  isLoss,
  onPoll,
  pollLater,
  pollWhileIdle,
  state,
  subscribe,
  watch,
} from "./store.js";
import { leaveVisit, restorePlace, visit } from "./trail.js";
import { firstUnsaved, mayDropEdits } from "./unsaved.js";
import { isUnsent, uploads } from "./uploads.js";
import { wordRefusalsOfForms } from "./validity.js";
import { accountView } from "./views/account.js";
import { documentBinView, folderBinView } from "./views/bin.js";
import { compareView } from "./views/compare.js";
import { documentView } from "./views/document.js";
import { editorView } from "./views/editor.js";
import { folderView } from "./views/folder.js";
import { foldersView } from "./views/folders.js";
import { goneView } from "./views/gone.js";
import { historyView } from "./views/history.js";
import { membersView } from "./views/members.js";
import { monthView } from "./views/month.js";
import { saleView } from "./views/sale.js";
import { searchView } from "./views/search.js";
import { usersView } from "./views/users.js";

/** @type {[RegExp, (route: Route) => Promise<Element>][]} */
const ROUTES = [
  [/^\/folders\/([\w-]+)$/, folderView],
  [/^\/folders\/([\w-]+)\/files\/(\w+)$/, documentView],
  [/^\/folders\/([\w-]+)\/checks\/([\w-]+)$/, compareView],
  [/^\/folders\/([\w-]+)\/month$/, monthView],
  [/^\/folders\/([\w-]+)\/sale$/, saleView],
  [/^\/folders\/([\w-]+)\/members$/, membersView],
  [/^\/folders\/([\w-]+)\/history$/, historyView],
  [/^\/folders\/([\w-]+)\/files\/(\w+)\/history$/, historyView],
  [/^\/history$/, historyView],
  [/^\/account$/, accountView],
  [/^\/users$/, usersView],
  [/^\/folders\/([\w-]+)\/bin$/, documentBinView],
  [/^\/bin$/, folderBinView],
  [/^\/search$/, searchView],
  [/^\/editor$/, editorView],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leave = new AbortController();
let isConfigured = false;

/** @type {(url: string) => string} */
const addressIn = (url) => new URL(url).hash.slice(1) || "/";

/** Stops all that the view was doing, and gives the next one's signal. */
function leaveView() {
  leave.abort();
  leave = new AbortController();
  return leave.signal;
}

async function show(leftUrl = location.href) {
  if (!main.inert) leaveVisit(addressIn(leftUrl));
  const visited = visit(addressIn(location.href));
  const signal = leaveView();
  main.inert = true; // Until it is replaced, the last view takes no more typing.
  const [path, search] = visited.address.split("?");
  const [pattern, view] = ROUTES.find(([each]) => each.test(path)) ?? [/^/, foldersView];
  const params = path.match(pattern)?.slice(1) ?? [];
  const query = new URLSearchParams(search);
  document.documentElement.lang = language;
  const bar = () =>
    drawBar(params[0] ?? query.get("folder") ?? "", query.get("q") ?? "", showAgain);
  bar();
  drawNotices();
  try {
    // Both languages, so that switching needs no server.
    for (const lang of ["fr", "en"])
      catalogues[lang] ??= (await call(`messages?lang=${lang}`, { signal })).messages;
    if (!isConfigured) {
      await identify(signal);
      Object.assign(config, await call("config", { signal }));
      isConfigured = true;
      bar();
    }
    watch(params[0] ?? "");
    present(await view({ params, query, signal, kept: visited.kept }), visited, signal);
    if (params[0]) showAgainIfLost(signal);
  } catch (/** @type {any} */ error) {
    if (signal.aborted) return;
    if (!error.code) throw error;
    presentFailure(error, visited);
  }
}

/** @param {AbortSignal} signal of a view, which stays if it holds what the server does not */
function showAgainIfLost(signal) {
  const known = state.problem;
  subscribe(() => {
    const { problem, folder } = state;
    if (signal.aborted || !problem || problem === known || !isLoss(problem)) return;
    const hasUnsent = [...uploads].some((each) => each.folder === folder && isUnsent(each));
    if (!hasUnsent && !firstUnsaved()) showAgain();
  }, signal);
}

/** @type {(error: Problem, visited: import("./trail.js").Visit) => Promise<void>} until the next poll */
async function presentFailure(error, visited) {
  const signal = leaveView();
  const gone =
    error.code === "not-found" && (await goneView(visited.address, signal).catch(() => undefined));
  if (signal.aborted) return;
  const back =
    error.code === "unauthorized" ? button(t.signIn, signIn) : h("a", { href: "#/" }, t.folders);
  const refusal = h("section", { class: "empty failure" }, h("h1", {}, errorText(error)), back);
  present(gone || refusal, visited, signal);
  onPoll(showAgain, signal);
  if (isLoss(error)) pollWhileIdle();
  else if (!isLasting(error)) pollLater();
}

const showAgain = () => show();

/**
 * @param {Element} view
 * @param {import("./trail.js").Visit} visited
 * @param {AbortSignal} signal
 */
function present(view, visited, signal) {
  if (signal.aborted) return;
  const isFirst = !main.firstChild;
  fill(main, view);
  main.inert = false;
  showTitleOnTab();
  drawNotices();
  scrollTo(0, 0);
  const wanted = /** @type {HTMLElement | null} */ (view.querySelector("[autofocus]"));
  if (wanted) wanted.focus();
  else if (!isFirst) {
    main.focus({ preventScroll: true });
    restorePlace(visited);
  }
}

// A file dropped beside its target would otherwise replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => {
    if (/** @type {DragEvent} */ (event).dataTransfer?.types.includes("Files"))
      event.preventDefault();
  });
}
auth.signIn = signIn;
wordRefusalsOfForms();
addEventListener("hashchange", async ({ oldURL }) => {
  if (await mayDropEdits()) show(oldURL);
  else history.pushState(null, "", oldURL);
});
show();
