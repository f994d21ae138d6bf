/** The bar at the top of every view. */

import { button, fill, form, h, shortcuts } from "../dom.js";
import { language, switchLanguage, t } from "../language.js";
import { me } from "../rights.js";
import { onIdentified, signOut } from "../session.js";
import { config, poll } from "../store.js";
import { mayDropEdits } from "../unsaved.js";
import { menu, toastOnError } from "./dialogs.js";

const bar = /** @type {Element} */ (document.getElementById("bar"));
const account = h("div");

/** Who is signed in, or in an office that asks nobody, the way to its first account. */
function accountMenu() {
  /** @type {(href: string, label: string, isOffered: unknown) => Element} */
  const link = (href, label, isOffered) => h("a", { href, hidden: !isOffered }, label);
  const isSignedIn = me.hasAccounts || config.hasToken;
  if (!me.name && !me.isAdmin) return null;
  return menu(
    h("bdi", {}, me.name ?? t.accounts.office),
    link("#/account", t.accounts.mine, me.name),
    link("#/users", t.accounts.users, me.isAdmin),
    link("#/history", t.history.ofOffice, me.isAdmin),
    button(t.signOut, toastOnError(signOut), { hidden: !isSignedIn }),
  );
}

const drawAccount = () => fill(account, accountMenu());

/**
 * @param {string} folder in which a search looks, or "" for all
 * @param {string} typed
 * @param {() => void} redraw
 */
export function drawBar(folder, typed, redraw) {
  const label = folder ? t.searchFolder : t.searchAll;
  const box = h("input", { type: "search", value: typed, placeholder: label, "aria-label": label });
  const search = () => {
    const address = `#/search?${new URLSearchParams({ q: box.value, folder })}`;
    if (address === location.hash) poll();
    else location.assign(address);
  };
  const other =
    language === "fr" ? { lang: "en", name: "English" } : { lang: "fr", name: "Français" };
  const onSwitch = async () => {
    if (!(await mayDropEdits())) return;
    switchLanguage();
    redraw();
  };
  drawAccount();
  fill(
    bar,
    h("a", { href: "#/", class: "brand" }, h("img", { src: "static/icon.svg", alt: "" }), "Liasse"),
    form(search, { role: "search" }, box),
    h(
      "nav",
      {},
      h("a", { href: "#/editor" }, t.editor),
      button(other.name, onSwitch, { lang: other.lang, class: "quiet" }),
      account,
    ),
  );
}

onIdentified(drawAccount);
shortcuts({ "/": () => bar.querySelector("input")?.focus() });
