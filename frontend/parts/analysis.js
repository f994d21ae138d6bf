/** Claude's analysis of a document, and asking for one. */

import { call, pathOf } from "../api.js";
import { button, fill, h } from "../dom.js";
import { valueText } from "../format.js";
import { named, w } from "../language.js";
import { config, poll, state, subscribe } from "../store.js";
import { ask } from "./dialogs.js";
import { placed } from "./values.js";

/** @type {(analysis: Analysis, show: (place: Place) => void) => Element[]} */
function findings({ summary, documentType, parties, dates, fields, model }, show) {
  /** @type {(label: string, kind: string, claimed: Claimed) => Element} */
  function row(label, kind, claimed) {
    const text = claimed.verified ? valueText(kind, claimed.value) : claimed.value;
    const doubt = !claimed.verified && h("small", { class: "badge warning" }, w.unverified);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("span", {}, placed(text, claimed, show), doubt)),
    );
  }
  const rows = [
    ...parties.map((each) => row(each.role ?? "", "seller", each)),
    ...dates.map((each) => row(each.label ?? "", "date", each)),
    ...Object.entries(fields).flatMap(([name, each]) =>
      each.verified ? [] : row(named(w.fields, name), name, each),
    ),
  ];
  const credit = h("small", { class: "muted" }, `${named(w.types, documentType)} · ${model ?? ""}`);
  return [h("p", { class: "transcript" }, summary), h("dl", { class: "values" }, ...rows), credit];
}

/** @type {(result: Result, show: (place: Place) => void, signal: AbortSignal) => Element | false} */
export function analysisSection(result, show, signal) {
  const section = h("section", {}, h("h2", {}, w.analysisTitle));
  if (result.analysis) {
    section.append(...findings(result.analysis, show));
    return section;
  }
  const action = () => call(`${pathOf(result)}/analysis`, { method: "POST" }).then(poll);
  const start = button(w.analyse, () =>
    ask({ title: w.analyse, verb: w.send, action }, h("p", {}, w.whatIsSent)),
  );
  const status = h("p", { role: "status" });
  subscribe(() => {
    start.hidden = state.pendingFiles.some((each) => each.fileHash === result.fileHash);
    fill(status, start.hidden && w.doing.analysis);
  }, signal);
  section.append(status, start);
  return config.hasClaude && section;
}

/** @param {Folder} folder */
export function askForAutomaticAnalysis(folder) {
  const choice = h("input", {
    type: "checkbox",
    checked: folder.analyze,
    disabled: !config.hasClaude && !folder.analyze,
  });
  async function action() {
    const json = { analyze: choice.checked };
    Object.assign(folder, await call(`folders/${folder.folderHash}`, { method: "PATCH", json }));
  }
  const explanation = h("p", {}, config.hasClaude ? w.whatIsSent : w.errors["not-configured"]);
  ask(
    { title: w.analysisTitle, verb: w.save, action },
    h("label", {}, choice, w.analyseEach),
    explanation,
  );
}
