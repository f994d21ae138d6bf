/** A text, Claude's critique of it, and the rewrite as a difference to accept. */

import { call } from "../api.js";
import { showDialog, toast } from "../components/dialogs.js";
import { heading } from "../components/heading.js";
import { difference } from "../difference.js";
import { button, fill, form, h } from "../dom.js";
import { cutWithin, drafts, eraseDraft, replaceDraft, saveDrafts } from "../drafts.js";
import { errorText, labelOf, t } from "../language.js";
import { config } from "../store.js";

const POLL_MS = 2000;
const PATIENCE_MS = 120_000;
const EXCERPT_CHARACTERS = 300;

/** @typedef {import("../drafts.js").Draft} Draft */

/** @param {Draft} draft */
export function openInEditor(draft) {
  if (replaceDraft(draft)) toast(t.draftIsKept);
  location.assign("#/editor");
}

/**
 * The job once it has ended, or null if patience runs out first. A failed poll is ridden out.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function outcomeOf(id, signal) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    signal.throwIfAborted();
    const job = await call(`ai/poll?job_id=${id}`, { signal }).catch((error) =>
      error.code === "not-found" ? { status: "error", code: error.code } : null,
    );
    if (["done", "error"].includes(job?.status)) return job;
  }
  return null;
}

/**
 * @param {(draft: Draft) => void} replace
 * @param {AbortSignal} signal
 */
function draftEditor(replace, signal) {
  const draft = drafts.current;
  const title = h("input", { value: draft.title, maxlength: 500 });
  const content = h("textarea", { rows: 16, required: true }, draft.content);
  const submit = h("button", { class: "primary", disabled: !config.hasClaude }, t.critique);
  const answer = h("div", { class: "stack", role: "status" });
  function keep() {
    Object.assign(draft, { title: title.value, content: content.value });
    saveDrafts();
  }

  function close() {
    draft.job = undefined;
    keep();
    fill(answer);
  }

  /** @type {(sent: string, job: {critique: string, rewrite: string}) => void} */
  function propose(sent, { critique, rewrite }) {
    const [read, rest] = cutWithin(sent, config.aiMaxChars);
    function accept() {
      if (content.value !== sent && !confirm(t.editedSince)) return;
      close();
      replace({ title: draft.title, content: rewrite.trim() + rest });
    }
    const changes = difference(read, rewrite).map(({ kind, text }) => h(kind, {}, text));
    fill(
      answer,
      Boolean(rest.trim()) && h("p", { class: "card warning" }, t.truncated([...read].length)),
      h("section", {}, h("h2", {}, t.critiqueTitle), h("p", { class: "transcript" }, critique)),
      h("section", {}, h("h2", {}, t.rewriteTitle), h("p", { class: "transcript" }, ...changes)),
      h(
        "div",
        { class: "actions" },
        button(t.accept, accept, { class: "primary" }),
        button(t.keepMine, close),
      ),
    );
  }

  /** @param {() => Promise<Draft["job"]>} start */
  async function follow(start) {
    submit.disabled = true;
    fill(answer, h("p", { class: "card" }, t.working));
    try {
      const started = await start();
      draft.job = started;
      saveDrafts();
      const job = started && (await outcomeOf(started.id, signal));
      if (job?.status === "error") throw { code: job.code, message: job.error };
      if (started && job) propose(started.sent, job);
      else
        fill(
          answer,
          h("p", { class: "card warning" }, t.stillWorking),
          h("div", {}, button(t.keepWaiting, resume)),
        );
    } catch (error) {
      if (signal.aborted) return;
      close();
      fill(answer, h("p", { class: "card danger" }, errorText(error)));
    }
    submit.disabled = false;
  }
  const resume = () => follow(async () => draft.job);
  const enqueue = async () => {
    const sent = content.value;
    const [read] = cutWithin(sent, config.aiMaxChars);
    const json = { action: "analyze", title: title.value, content: read };
    return { id: (await call("ai/enqueue", { method: "POST", json })).job_id, sent };
  };
  if (draft.job) resume();

  const notice = config.hasClaude
    ? h("small", { class: "muted" }, t.textIsSent)
    : h("p", { class: "card warning" }, labelOf("error.not-configured.summary"));
  const fields = [h("label", {}, t.draftTitle, title), h("label", {}, t.draftContent, content)];
  const editor = form(
    () => follow(enqueue),
    { class: "stack", oninput: keep },
    ...fields,
    notice,
    h("div", {}, submit),
  );
  return h("div", { class: "side-by-side" }, editor, answer);
}

/** @param {(draft: Draft) => void} replace */
function earlierDrafts(replace) {
  /** @param {Draft} draft */
  function item(draft) {
    const title = draft.title || t.untitled;
    async function action() {
      eraseDraft(draft);
      element.remove();
      section.hidden = !drafts.earlier.length;
    }
    const erase = () =>
      showDialog({ title: t.deleteFile(title), verb: t.erase, danger: true, action });
    const element = h(
      "li",
      { class: "card" },
      h("strong", {}, title),
      h("span", { class: "muted excerpt" }, draft.content.slice(0, EXCERPT_CHARACTERS)),
      h(
        "div",
        { class: "actions" },
        button(t.restoreDraft, () => replace(draft)),
        button(t.erase, erase, { class: "quiet" }),
      ),
    );
    return element;
  }
  const section = h(
    "section",
    { hidden: !drafts.earlier.length },
    h("h2", {}, t.earlierDrafts),
    h("ul", { class: "checks" }, ...drafts.earlier.map(item)),
  );
  return section;
}

/** @param {Route} route */
export async function editorView({ signal }) {
  const body = h("div", { class: "stack" });
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());
  function draw() {
    shown.abort();
    shown = new AbortController();
    fill(body, draftEditor(replace, shown.signal), earlierDrafts(replace));
  }
  /** @param {Draft} draft */
  function replace(draft) {
    const replaced = replaceDraft(draft);
    if (signal.aborted) return;
    if (replaced)
      toast(
        t.draftIsKept,
        button(t.undo, () => replace(replaced)),
      );
    draw();
    body.querySelector("textarea")?.focus();
  }
  draw();
  return h("div", { class: "stack" }, heading([t.folders, "#/"], t.editor), body);
}
