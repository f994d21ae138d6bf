/** Claude's analysis of a document, and asking for one. */

import { call, pathOf } from "../api.js";
import { button, fill, h } from "../dom.js";
import { valueText } from "../format.js";
import { labelOf, t, typeTitle } from "../language.js";
import { config, poll, state, subscribe } from "../store.js";
import { showDialog } from "./dialogs.js";
import { valueLink } from "./values.js";

/** @type {(analysis: Analysis, show: (place: Place) => void) => Element[]} */
function findings({ summary, documentType, parties, dates, fields, model }, show) {
  /** @type {(label: string, kind: string, claimed: ClaudeValue) => Element} */
  function row(label, kind, claimed) {
    const text = claimed.verified ? valueText(kind, claimed.value) : claimed.value;
    const doubt = !claimed.verified && h("small", { class: "badge warning" }, t.unverified);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("span", {}, valueLink(text, claimed, show), doubt)),
    );
  }
  const rows = [
    ...parties.map((each) => row(each.role ?? "", "seller", each)),
    ...dates.map((each) => row(each.label ?? "", "date", each)),
    ...Object.entries(fields).flatMap(([name, each]) =>
      !each || each.verified ? [] : row(labelOf(`field.${name}`), name, each),
    ),
  ];
  const credit = h("small", { class: "muted" }, `${typeTitle(documentType)} · ${model ?? ""}`);
  return [h("p", { class: "transcript" }, summary), h("dl", { class: "values" }, ...rows), credit];
}

/** @type {(result: Result, show: (place: Place) => void, signal: AbortSignal) => Element | false} */
export function analysisSection(result, show, signal) {
  const section = h("section", {}, h("h2", {}, t.analysisTitle));
  if (result.analysis) {
    section.append(...findings(result.analysis, show));
    return section;
  }
  const action = () => call(`${pathOf(result)}/analysis`, { method: "POST" }).then(poll);
  const start = button(t.analyse, () =>
    showDialog({ title: t.analyse, verb: t.send, action }, h("p", {}, t.whatIsSent)),
  );
  const status = h("p", { role: "status" });
  subscribe(() => {
    start.hidden = state.pendingFiles.some((each) => each.fileHash === result.fileHash);
    fill(status, start.hidden && labelOf("job.analysis"));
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
  const explanation = h(
    "p",
    {},
    config.hasClaude ? t.whatIsSent : labelOf("error.not-configured.summary"),
  );
  showDialog(
    { title: t.analysisTitle, verb: t.save, action },
    h("label", {}, choice, t.analyseEach),
    explanation,
  );
}
