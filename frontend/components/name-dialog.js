import { h } from "../dom.js";
import { showDialog } from "./dialogs.js";

/**
 * @param {{title: string, verb: string, label: string, value?: string}} question
 * @param {(name: string) => Promise<unknown>} save
 */
export function askForName({ title, verb, label, value }, save) {
  const input = h("input", { value, required: true, maxlength: 200, pattern: ".*\\S.*" });
  showDialog({ title, verb, action: () => save(input.value) }, h("label", {}, label, input));
  input.select();
  return input;
}
