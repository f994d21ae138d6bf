/** Who reads and who edits a folder. */

import { call } from "../api.js";
import { toastOnError } from "../components/dialogs.js";
import { entryButton, entryLine } from "../components/entry-line.js";
import { backToFolder, heading } from "../components/heading.js";
import { fill, form, h, liveList, select, whenChanged } from "../dom.js";
import { t } from "../language.js";
import { me } from "../rights.js";
import { follow, poll } from "../store.js";

/** @typedef {(name: string, role?: string) => Promise<unknown>} Grant with none, takes it away */

/** @type {(role: string, label: string) => HTMLSelectElement} */
const roleChoice = (role, label) =>
  select(Object.entries(t.accounts.roles), role, { "aria-label": label, class: "for-editors" });

/** @type {(member: Member, grant: Grant) => Element} */
function memberLine({ name, role }, grant) {
  const choice = roleChoice(role, t.accounts.rightsOf(name));
  const mayGoOn = () => name !== me.name || confirm(t.accounts.losingAccess);
  async function changeRole() {
    const wanted = choice.value;
    choice.value = role; // Until the server agrees.
    if (mayGoOn()) await grant(name, wanted);
  }
  choice.addEventListener("change", toastOnError(changeRole));
  const takeAway = toastOnError(async () => mayGoOn() && grant(name));
  const remove = entryButton(t.accounts.takeAway, name, takeAway);
  remove.classList.add("for-editors");
  const said = h("span", { class: "muted for-readers" }, t.accounts.roles[role]);
  return entryLine(name, null, said, choice, remove);
}

/** @type {(names: string[], grant: Grant) => Element} */
function invitation(names, grant) {
  if (!names.length) return h("p", { class: "muted" }, t.accounts.nobodyElse);
  const choices = [["", t.accounts.chooseUser], ...names.map((name) => [name, name])];
  const user = select(choices, "", { required: true, "aria-label": t.accounts.user });
  const role = roleChoice("reader", t.accounts.rights);
  const give = h("button", { class: "primary" }, t.accounts.giveAccess);
  const action = toastOnError(() => grant(user.value, role.value));
  return form(action, { class: "actions" }, user, role, give);
}

/** @param {Route} route */
export async function membersView({ params: [hash], signal }) {
  const path = `folders/${hash}`;
  const [list, adding] = [h("ul", { class: "hits" }), h("div", { class: "for-editors" })];
  const administrators = h("p", { class: "muted" });
  /** @type {Grant} */
  function grant(name, role) {
    const request = role ? { method: "PUT", json: { role } } : { method: "DELETE" };
    return call(`${path}/members/${encodeURIComponent(name)}`, request).then(poll);
  }
  const setMembers = liveList(list, (/** @type {Member} */ each) => memberLine(each, grant));
  const setOthers = whenChanged((/** @type {string[]} */ names) =>
    fill(adding, invitation(names, grant)),
  );
  const back = await backToFolder(hash, signal);
  await follow(async () => {
    /** @type {[{members: Member[]}, {users: User[]}]} */
    const [{ members }, { users }] = await Promise.all([
      call(`${path}/members`, { signal }),
      call("users", { signal }),
    ]);
    const admins = users.filter((each) => each.isAdmin).map((each) => each.name);
    const listed = members.filter((each) => !admins.includes(each.name));
    const withAccess = [...admins, ...listed.map((each) => each.name)];
    setMembers(listed);
    setOthers(users.map((each) => each.name).filter((name) => !withAccess.includes(name)));
    administrators.textContent = admins.length ? t.accounts.alsoAdministrators(admins) : "";
  }, signal);
  return h(
    "div",
    { class: "stack settings" },
    heading(back, t.accounts.members),
    h("p", {}, t.accounts.membersHelp),
    list,
    adding,
    administrators,
  );
}
