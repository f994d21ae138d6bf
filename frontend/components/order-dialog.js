/** Putting a folder's documents in order, with buttons, with keys or by dragging. */

import { call } from "../api.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { documentsOf, sortedPapers, tableChoice } from "../papers.js";
import { poll, state } from "../store.js";
import { showDialog } from "./dialogs.js";

/** @param {Summary[]} documents */
function orderedList(documents) {
  const list = h("ol", { class: "order" });
  const position = h("p", { class: "muted", role: "status" });
  const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
  /** @type {HTMLElement | undefined} */
  let dragged;

  /** @type {(row: HTMLElement, rank: number) => void} the others move, so it keeps the focus */
  function place(row, rank) {
    const [all, from] = [rows(), rows().indexOf(row)];
    const to = Math.max(0, Math.min(rank, all.length - 1));
    row.after(...all.slice(to, from));
    row.before(...all.slice(from + 1, to + 1));
    row.scrollIntoView({ block: "nearest" });
    position.textContent = t.rankOf(to + 1, all.length);
  }

  /** @param {Summary} result */
  function rowOf({ fileHash, fileName }) {
    /** @type {(step: number) => void} */
    const shift = (step) => place(row, rows().indexOf(row) + step);
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      const step = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      shift(step);
    }
    /** @param {DragEvent} event */
    function ondragstart({ dataTransfer }) {
      dataTransfer?.setData("application/x-liasse-document", fileHash); // Or Safari drags nothing.
      dragged = row;
    }
    /** @param {DragEvent} event */
    function ondragover(event) {
      if (!dragged) return;
      event.preventDefault();
      if (dragged !== row) place(dragged, rows().indexOf(row));
    }
    const ondragend = () => {
      dragged = undefined;
    };
    const row = h(
      "li",
      { draggable: "true", "data-hash": fileHash, onkeydown, ondragstart, ondragover, ondragend },
      h("bdi", { title: fileName }, fileName),
      button("↑", () => shift(-1), { "aria-label": t.filing.moveUp(fileName) }),
      button("↓", () => shift(1), { "aria-label": t.filing.moveDown(fileName) }),
    );
    return row;
  }
  list.append(...documents.map(rowOf));
  return { elements: [list, position], hashes: () => rows().map((row) => row.dataset.hash) };
}

/** It starts from the table's order, so that sorting by date and saving is enough. */
export function askForOrder() {
  const [path, choice] = [`folders/${state.folder}/order`, tableChoice()];
  const list = orderedList(documentsOf(sortedPapers()));
  async function action() {
    // A colleague may have taken some away meanwhile.
    const present = new Set(state.results.map((each) => each.fileHash));
    const fileHashes = list.hashes().filter((each) => each && present.has(each));
    await call(path, { method: "PUT", json: { fileHashes } });
    choice.column = "";
    await poll();
  }
  const keys = h("span", { class: "with-mouse" }, t.filing.orderKeys);
  showDialog(
    { title: t.filing.reorder, verb: t.save, action },
    h("p", { class: "muted" }, t.filing.orderHelp, " ", keys),
    Boolean(choice.column) && h("p", {}, t.filing.orderIsSorted),
    ...list.elements,
  );
}
