/** The views that led to this one. Going back to one finds it as it was left. */

/**
 * @typedef {object} Visit
 * @property {string} address
 * @property {Record<string, any>} kept whatever its view wants to find again
 * @property {number} [scroll] once it has been left
 * @property {{href: string, rank: number, top: number}} [link] by which it was left
 */

/** @type {Visit[]} */
const trail = [];
/** @type {Element | null} Safari gives no focus to a link that is clicked. */
let clicked = null;

history.scrollRestoration = "manual";
addEventListener("click", ({ target }) => {
  clicked = /** @type {Element} */ (target).closest("main a[href]");
});

/** @type {(href: string) => HTMLElement[]} */
const linksTo = (href) =>
  [...document.links].filter((each) => each.closest("main") && each.getAttribute("href") === href);

/** @param {string} address which its view may have changed since it was opened */
export function leaveVisit(address) {
  const link = clicked?.isConnected ? clicked : document.activeElement?.closest("main a[href]");
  const href = link?.getAttribute("href") ?? "";
  Object.assign(trail.at(-1) ?? {}, {
    address,
    scroll: scrollY,
    link: link && {
      href,
      rank: linksTo(href).indexOf(/** @type {HTMLElement} */ (link)),
      top: link.getBoundingClientRect().top,
    },
  });
  clicked = null;
}

/** @type {(address: string) => Visit} */
export function visit(address) {
  const rank = trail.findIndex((each) => each.address === address);
  if (rank < 0) trail.push({ address, kept: {} });
  else trail.length = rank + 1;
  return trail[trail.length - 1];
}

/** @param {Visit} visited its link comes back to the same height, whatever has changed above it */
export function restorePlace({ scroll = 0, link }) {
  scrollTo(0, scroll);
  if (!link) return;
  // A paper that has been approved has lost `&review` from its address.
  const same = linksTo(link.href)[link.rank] ?? linksTo(link.href.replace("&review", ""))[0];
  if (!same) return;
  same.closest("details:not(.menu)")?.setAttribute("open", "");
  if (!same.checkVisibility()) return;
  scrollBy(0, same.getBoundingClientRect().top - link.top);
  same.focus({ preventScroll: true });
}
