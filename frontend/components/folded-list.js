import { h, liveList } from "../dom.js";

/**
 * A list that takes one line until it is opened, and none while it is empty.
 * @template Item
 * @param {(items: Item[]) => string} title
 * @param {(item: Item) => Element} draw
 * @param {Record<string, unknown>} [attributes] of the list
 * @returns {[Element, (items: Item[]) => void]}
 */
export function foldedList(title, draw, attributes) {
  const [summary, list] = [h("summary"), h("ul", attributes)];
  const element = h("details", { class: "folded" }, summary, list);
  const setItems = liveList(list, draw);
  return [
    element,
    (items) => {
      setItems(items);
      summary.textContent = title(items);
      element.hidden = !items.length;
    },
  ];
}
