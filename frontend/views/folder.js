import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { poll, state, watch } from "../store.js";

/** @param {string} folder */
export function folderView(folder) {
  const list = h("div");
  const refusals = h("div", { role: "alert" });
  /** @param {FileList | null | undefined} files */
  async function send(files) {
    for (const file of [...(files ?? [])]) {
      const body = new FormData();
      body.append("folderHash", folder);
      body.append("document", file);
      await call("extract", { method: "POST", body }).catch((error) =>
        refusals.append(h("p", {}, `${file.name}: ${error.message}`)),
      );
    }
    await poll();
  }
  const input = h("input", { type: "file", multiple: true });
  input.addEventListener("change", () => send(input.files));
  const drop = h("label", { class: "drop" }, "Drop files here, or ", input);
  drop.addEventListener("dragover", (event) => event.preventDefault());
  drop.addEventListener("drop", (event) => {
    event.preventDefault();
    send(event.dataTransfer?.files);
  });
  const onChange = () =>
    fill(
      list,
      ...state.pendingFiles.map((each) => h("p", {}, `${each.fileName}: ${each.stage}`)),
      ...state.errors.map((each) => h("p", {}, `${each.fileName}: ${each.error.message}`)),
      ...state.results.flatMap((each) => [h("h2", {}, each.fileName), h("pre", {}, each.text)]),
    );
  watch({ folder, onChange });
  return h("section", {}, drop, refusals, list);
}
