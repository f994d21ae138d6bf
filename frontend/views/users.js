/** The office's accounts, for its administrators, and the making of the first. */

import { ApiError, call } from "../api.js";
import { nameInput, newPassword } from "../components/credentials.js";
import { showDialog, toast } from "../components/dialogs.js";
import { entryButton, entryLine } from "../components/entry-line.js";
import { heading } from "../components/heading.js";
import { button, h, liveList } from "../dom.js";
import { t } from "../language.js";
import { me } from "../rights.js";
import { beginSession } from "../session.js";
import { follow, poll } from "../store.js";

/** @type {(name: string, method: string, json?: object) => Promise<unknown>} */
const change = (name, method, json) =>
  call(`users/${encodeURIComponent(name)}`, { method, json }).then(poll);

function askForUser() {
  const isFirst = !me.hasAccounts;
  const [name, password] = [nameInput({ autocomplete: "off" }), newPassword()];
  const isAdmin = h("input", { type: "checkbox", checked: isFirst, disabled: isFirst });
  async function action() {
    const json = { name: name.value, password: password.value() };
    await call("users", { method: "POST", json: { ...json, isAdmin: isAdmin.checked } });
    if (isFirst) await beginSession({ json });
    poll();
  }
  showDialog(
    { title: isFirst ? t.accounts.makeFirst : t.accounts.newUser, verb: t.create, action },
    h("label", {}, t.accounts.name, name),
    ...password.labels,
    h("label", {}, isAdmin, t.accounts.administrator),
  );
}

/** @param {User} user */
function askForTheirPassword({ name }) {
  const password = newPassword();
  async function action() {
    await change(name, "PATCH", { password: password.value() });
    toast(t.accounts.passwordChanged);
  }
  showDialog(
    { title: t.accounts.passwordOf(name), verb: t.save, action },
    h("p", { class: "muted" }, t.accounts.endsTheirSessions),
    ...password.labels,
  );
}

/** @param {User} user */
function askForRights({ name, isAdmin }) {
  const choice = h("input", { type: "checkbox", checked: isAdmin });
  const action = () => change(name, "PATCH", { isAdmin: choice.checked });
  showDialog(
    { title: t.accounts.rightsOf(name), verb: t.save, action },
    h("label", {}, choice, t.accounts.administrator),
    h("p", { class: "muted" }, t.accounts.administratorsMay),
  );
}

/** @param {User} user */
function askToRemove({ name }) {
  const action = () => change(name, "DELETE");
  showDialog(
    { title: t.accounts.removeUser(name), verb: t.accounts.remove, danger: true, action },
    h("p", {}, t.accounts.removing),
  );
}

/** @param {User} user one's own account is left to another administrator, or to its own view */
function userLine(user) {
  const { name, isAdmin } = user;
  const badge = isAdmin && h("small", { class: "badge" }, t.accounts.administrator);
  if (name === me.name)
    return entryLine(name, badge, h("a", { href: "#/account" }, t.accounts.mine));
  return entryLine(
    name,
    badge,
    entryButton(t.password, name, () => askForTheirPassword(user)),
    entryButton(t.accounts.rights, name, () => askForRights(user)),
    entryButton(t.accounts.remove, name, () => askToRemove(user)),
  );
}

/** @param {Route} route */
export async function usersView({ signal }) {
  if (!me.isAdmin) throw new ApiError({ code: "forbidden", message: t.accounts.forAdministrators });
  const [list, help] = [h("ul", { class: "hits" }), h("p")];
  const add = button("", askForUser, { class: "primary" });
  const setUsers = liveList(list, userLine);
  await follow(async () => {
    /** @type {{users: User[]}} */
    const { users } = await call("users", { signal });
    setUsers(users);
    add.textContent = users.length ? t.accounts.newUser : t.accounts.makeFirst;
    help.textContent = users.length ? t.accounts.usersHelp : t.accounts.noAccountYet;
  }, signal);
  const top = heading([t.folders, "#/"], t.accounts.users, add);
  return h("div", { class: "stack settings" }, top, help, list);
}
