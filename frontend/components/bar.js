/** The bar at the top of every view. */

import { call } from "../api.js";
import { button, fill, form, h, shortcuts } from "../dom.js";
import { language, switchLanguage, t } from "../language.js";
import { config, poll } from "../store.js";
import { mayDropEdits } from "../unsaved.js";

const bar = /** @type {Element} */ (document.getElementById("bar"));

async function signOut() {
  await call("session", { method: "DELETE" });
  sessionStorage.clear();
  location.reload();
}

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
  fill(
    bar,
    h("a", { href: "#/", class: "brand" }, h("img", { src: "static/icon.svg", alt: "" }), "Liasse"),
    form(search, { role: "search" }, box),
    h(
      "nav",
      {},
      h("a", { href: "#/editor" }, t.editor),
      config.hasToken && button(t.signOut, signOut, { class: "quiet" }),
      button(other.name, onSwitch, { lang: other.lang, class: "quiet" }),
    ),
  );
}

shortcuts({ "/": () => bar.querySelector("input")?.focus() });
