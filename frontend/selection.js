/** Which of the table's papers are ticked. */

import { keyOf } from "./papers.js";

/** @typedef {import("./papers.js").Listed} Listed */
/** @typedef {ReturnType<typeof paperSelection>} PaperSelection */

/**
 * @param {Set<string>} keys of the papers that are ticked
 * @param {() => void} onChange
 */
export function paperSelection(keys, onChange) {
  /** @type {Listed[]} */
  let shown = [];
  let lastKey = "";

  /** @type {(listed: Listed) => boolean} */
  const has = (listed) => keys.has(keyOf(listed));

  /** @type {(papers: Listed[], isTicked: boolean) => void} */
  function set(papers, isTicked) {
    for (const key of papers.map(keyOf)) {
      if (isTicked) keys.add(key);
      else keys.delete(key);
    }
    onChange();
  }

  return {
    has,
    set,
    papers: () => shown.filter(has),
    /** @param {boolean} isTicked */
    setAll: (isTicked) => set(shown, isTicked),
    /**
     * @param {Listed} listed
     * @param {boolean} isRange if so, with all those from the last that was toggled
     */
    toggle(listed, isRange) {
      const order = shown.map(keyOf);
      const to = order.indexOf(keyOf(listed));
      const from = isRange && order.includes(lastKey) ? order.indexOf(lastKey) : to;
      lastKey = keyOf(listed);
      set(shown.slice(Math.min(from, to), Math.max(from, to) + 1), !has(listed));
    },
    /** @param {Listed[]} papers that the filters keep: nothing out of sight stays ticked */
    keepWithin(papers) {
      shown = papers;
      const kept = new Set(papers.map(keyOf));
      for (const key of keys) if (!kept.has(key)) keys.delete(key);
    },
  };
}
