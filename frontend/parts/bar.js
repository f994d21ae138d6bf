/** The bar at the top of every view, and the quiet notices under it. */

import { button, fill, form, h, shortcuts } from "../dom.js";
import { language, switchLanguage, w } from "../language.js";
import { state, subscribe } from "../store.js";

const bar = /** @type {Element} */ (document.getElementById("bar"));
const notices = /** @type {Element} */ (document.getElementById("notices"));

/**
 * @param {string} folder in which a search looks, or "" for all
 * @param {string} typed
 * @param {() => void} redraw
 */
export function drawBar(folder, typed, redraw) {
  const label = folder ? w.searchFolder : w.searchAll;
  const box = h("input", { type: "search", value: typed, placeholder: label, "aria-label": label });
  const search = () => location.assign(`#/search?${new URLSearchParams({ q: box.value, folder })}`);
  const other =
    language === "fr" ? { lang: "en", name: "English" } : { lang: "fr", name: "Français" };
  const onSwitch = () => {
    switchLanguage();
    redraw();
  };
  fill(
    bar,
    h("a", { href: "#/", class: "brand" }, h("img", { src: "static/icon.svg", alt: "" }), "Liasse"),
    form(search, { role: "search" }, box),
    h("nav", {}, button(other.name, onSwitch, { lang: other.lang, class: "quiet" })),
  );
}

subscribe(() => {
  const notice = state.offline ? w.offline : "";
  if (notices.textContent !== notice) notices.textContent = notice;
});
shortcuts({ "/": () => bar.querySelector("input")?.focus() });
