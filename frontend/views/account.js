/** One's own password and API tokens. */

import { call } from "../api.js";
import { currentPasswordInput, newPassword } from "../components/credentials.js";
import { copy, showDialog, toast, toastOnError } from "../components/dialogs.js";
import { entryButton, entryLine } from "../components/entry-line.js";
import { heading } from "../components/heading.js";
import { section } from "../components/sections.js";
import { button, fill, h, liveList } from "../dom.js";
import { localDayText } from "../format.js";
import { t } from "../language.js";
import { me } from "../rights.js";
import { follow, poll } from "../store.js";

function askForPassword() {
  const [current, wanted] = [currentPasswordInput(), newPassword()];
  async function action() {
    const json = { currentPassword: current.value, password: wanted.value() };
    await call("password", { method: "PUT", json });
    toast(t.accounts.passwordChanged);
  }
  showDialog(
    { title: t.accounts.changePassword, verb: t.save, action },
    h("label", {}, t.accounts.currentPassword, current),
    ...wanted.labels,
  );
}

/** @param {(issued: Token & {token: string}) => void} onIssued */
function askForToken(onIssued) {
  const label = h("input", { required: true, pattern: ".*\\S.*", autocomplete: "off" });
  const password = currentPasswordInput();
  async function action() {
    const json = { label: label.value, password: password.value };
    onIssued(await call("tokens", { method: "POST", json }));
    poll();
  }
  showDialog(
    { title: t.accounts.newToken, verb: t.create, action },
    h("label", {}, t.accounts.tokenLabel, label),
    h("label", {}, t.accounts.currentPassword, password),
  );
}

/** @param {Token} token */
function tokenLine({ id, label, timestamp }) {
  const action = () => call(`tokens/${id}`, { method: "DELETE" }).then(poll);
  const question = { title: t.accounts.revokeToken(label), verb: t.accounts.revoke };
  const ask = () =>
    showDialog({ ...question, danger: true, action }, h("p", {}, t.accounts.revoking));
  const made = h("small", { class: "muted" }, t.accounts.madeOn(localDayText(timestamp)));
  return entryLine(label, made, entryButton(t.accounts.revoke, label, ask));
}

/** @param {string} secret */
const secretCard = (secret) =>
  h(
    "div",
    { class: "card valid entry" },
    h("p", {}, h("strong", {}, t.accounts.shownOnce), h("code", {}, secret)),
    button(
      t.copy,
      toastOnError(() => copy(secret)),
    ),
  );

/** @param {Route} route */
export async function accountView({ signal }) {
  const [list, issued] = [h("ul", { class: "hits" }), h("div", { role: "status" })];
  const setTokens = liveList(list, tokenLine);
  let issuedId = "";
  await follow(async () => {
    /** @type {{tokens: Token[]}} */
    const { tokens } = await call("tokens", { signal });
    setTokens(tokens);
    issued.hidden = !tokens.some((each) => each.id === issuedId);
  }, signal);
  const makeToken = () =>
    askForToken(({ id, token }) => {
      issuedId = id;
      fill(issued, secretCard(token));
      issued.hidden = false;
    });
  const role = me.isAdmin ? t.accounts.youAdminister : t.accounts.youAreUser;
  return h(
    "div",
    { class: "stack settings" },
    heading([t.folders, "#/"], t.accounts.mine),
    h("p", {}, t.accounts.signedInAs(me.name ?? ""), " ", role),
    section(
      t.password,
      h("p", { class: "muted" }, t.accounts.passwordHelp),
      button(t.accounts.changePassword, askForPassword),
    ),
    section(
      t.accounts.tokens,
      h("p", { class: "muted" }, t.accounts.tokensHelp),
      issued,
      list,
      button(t.accounts.newToken, makeToken),
    ),
  );
}
