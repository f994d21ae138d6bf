/** Claude's analysis of a document, and asking for one. */

import { call, pathOf } from "../api.js";
import { button, fill, h } from "../dom.js";
import { folded, valueText } from "../format.js";
import { fieldLabel, labelOf, locale, t, typeTitle, warningText } from "../language.js";
import { resultOf } from "../open-document.js";
import { valueIn } from "../papers.js";
import { mayEdit } from "../rights.js";
import { config, poll, state, subscribe } from "../store.js";
import { showDialog } from "./dialogs.js";
import { valueLink } from "./values.js";

/** @typedef {(place: Place) => void} Show */

/** @type {(analysis: Analysis, paper: Paper) => [string, ClaudeValue][]} */
function fieldsOf({ papers, fields }, paper) {
  const answers = papers ?? [fields];
  return answers.flatMap((answer, index) => {
    const isAboutIt = answers.length === 1 || index + 1 === paper.id;
    return Object.entries(answer).flatMap(([name, claimed]) =>
      claimed && (claimed.page ? paper.pages.includes(claimed.page) : isAboutIt)
        ? [/** @type {[string, ClaudeValue]} */ ([name, claimed])]
        : [],
    );
  });
}

/** @type {(paper: Paper, name: string, claimed: ClaudeValue) => boolean} */
function disagrees(paper, name, claimed) {
  const ours = valueIn(paper, name);
  if (!ours || !claimed.verified) return false;
  if (config.fields[name] !== "name") return ours !== claimed.value;
  // A name is the same with or without its legal form.
  const [one, other] = [ours, claimed.value].map((each) => folded(each).replace(/[\s\p{P}]/gu, ""));
  return !one.includes(other) && !other.includes(one);
}

/** @type {(paper: Paper, name: string, value: string) => string} */
const textOf = (paper, name, value) => valueText(name, value, valueIn(paper, "currency"));

/**
 * The values that Claude read otherwise, and on which no person has decided.
 * @type {(result: Result, paper: Paper, show: Show) => Element | false}
 */
export function disagreementList({ analysis }, paper, show) {
  if (!analysis || paper.review === "approved") return false;
  const items = fieldsOf(analysis, paper)
    .filter(([name, claimed]) => disagrees(paper, name, claimed))
    .filter(([name]) => paper.fields[name]?.source !== "user")
    .map(([name, claimed]) => {
      const said = t.claudeReads(fieldLabel(name, paper.type));
      const value = valueLink(textOf(paper, name, claimed.value), claimed, show);
      return h("li", { class: "card warning" }, h("span", {}, said, value));
    });
  return items.length > 0 && h("ul", { class: "checks" }, ...items);
}

/** @type {(analysis: Analysis, paper: Paper, show: Show) => Element[]} */
function findings(analysis, paper, show) {
  const { summary, documentType, parties, dates, model } = analysis;
  /** @type {(label: string, kind: string, claimed: ClaudeValue, remark?: Element | false) => Element} */
  function row(label, kind, claimed, remark) {
    const text = claimed.verified ? textOf(paper, kind, claimed.value) : claimed.value;
    const doubt = !claimed.verified && h("small", { class: "badge warning" }, t.unverified);
    return h(
      "div",
      {},
      h("dt", {}, label),
      h("dd", {}, h("span", {}, valueLink(text, claimed, show), doubt, remark)),
    );
  }
  /** @param {string} name */
  const ours = (name) =>
    h("small", { class: "problem" }, t.differsFrom(textOf(paper, name, valueIn(paper, name))));
  const rows = [
    ...fieldsOf(analysis, paper).map(([name, each]) =>
      row(fieldLabel(name, paper.type), name, each, disagrees(paper, name, each) && ours(name)),
    ),
    ...parties.map((each) => row(each.role ?? "", "seller", each)),
    ...dates.map((each) => row(each.label ?? "", "date", each)),
  ];
  const credit = h("small", { class: "muted" }, `${typeTitle(documentType)} · ${model ?? ""}`);
  return [h("p", { class: "transcript" }, summary), h("dl", { class: "values" }, ...rows), credit];
}

/**
 * @param {import("../open-document.js").OpenDocument} opened which has a result
 * @param {() => Paper} paper
 * @param {Show} show
 * @param {AbortSignal} signal
 */
export function analysisSection(opened, paper, show, signal) {
  const { fileHash } = opened.entry();
  /** Two failures may be alike: the time tells that this is the latest. */
  let askedAt = "";
  async function action() {
    await call(`${pathOf(opened.entry())}/analysis`, { method: "POST" });
    await Promise.all([poll(), opened.reload()]);
    askedAt = new Date().toLocaleTimeString(locale());
    update();
  }
  const start = button(t.analyse, () =>
    showDialog({ title: t.analyse, verb: t.send, action }, h("p", {}, t.whatIsSent)),
  );
  const [found, status] = [h("div"), h("p", { role: "status" })];
  const section = h("section", {}, h("h2", {}, t.analysisTitle), found, status, start);
  let drawn = "";
  function update() {
    const { analysis, warnings = [] } = resultOf(opened.entry()) ?? {};
    const job = state.pendingFiles.find((each) => each.fileHash === fileHash);
    const failure = askedAt && warnings.find((each) => each.code === "analysis-failed");
    section.hidden = !analysis && !(config.hasClaude && mayEdit());
    start.hidden = Boolean(analysis || job) || !mayEdit();
    status.className = failure && !job ? "problem" : "";
    const ended = failure ? `${t.askedAt(askedAt)} ${warningText(failure)}` : "";
    const said = job?.kind === "analysis" ? labelOf("job.analysis") : ended;
    if (status.textContent !== said) status.textContent = said;
    const latest = JSON.stringify([analysis, paper().pages, paper().type, paper().fields]);
    if (latest !== drawn) fill(found, ...(analysis ? findings(analysis, paper(), show) : []));
    drawn = latest;
  }
  subscribe(update, signal);
  opened.subscribe(update, signal);
  return section;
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
