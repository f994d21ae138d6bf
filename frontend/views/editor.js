/** A text, Claude's critique of it, and the rewrite as a difference to accept. */

import { call } from "../api.js";
import { heading } from "../components/heading.js";
import { difference } from "../difference.js";
import { button, fill, form, h } from "../dom.js";
import { errorText, labelOf, t } from "../language.js";
import { config } from "../store.js";

const POLL_MS = 2000;
const PATIENCE_MS = 120_000;

/** @typedef {{title: string, content: string, job?: {id: string, sent: string}}} Draft */

/** @returns {Draft} what outlasts a reload, in this tab alone */
const savedDraft = () =>
  JSON.parse(sessionStorage.getItem("draft") ?? '{"title": "", "content": ""}');

/** @param {Draft} draft */
const saveDraft = (draft) => sessionStorage.setItem("draft", JSON.stringify(draft));

/** @param {Draft} draft */
export function openInEditor(draft) {
  saveDraft(draft);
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

/** @param {Route} route */
export async function editorView({ signal }) {
  const draft = savedDraft();
  const title = h("input", { value: draft.title, maxlength: 500 });
  const content = h("textarea", { rows: 16, required: true }, draft.content);
  const submit = h("button", { class: "primary", disabled: !config.hasClaude }, t.critique);
  const answer = h("div", { class: "stack", role: "status" });
  const keep = () =>
    saveDraft(Object.assign(draft, { title: title.value, content: content.value }));

  function close() {
    draft.job = undefined;
    keep();
    fill(answer);
  }

  /** @type {(sent: string, job: {critique: string, rewrite: string, truncated: boolean}) => void} */
  function propose(sent, { critique, rewrite, truncated }) {
    const characters = [...sent.trim()];
    const [read, rest] = [
      characters.slice(0, config.aiMaxChars),
      characters.slice(config.aiMaxChars),
    ];
    function accept() {
      if (content.value !== sent && !confirm(t.editedSince)) return;
      content.value = rewrite + rest.join("");
      close();
      content.focus();
    }
    const changes = difference(read.join(""), rewrite).map(({ kind, text }) => h(kind, {}, text));
    fill(
      answer,
      truncated && h("p", { class: "card warning" }, t.truncated(config.aiMaxChars)),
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
      keep();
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
    const json = { action: "analyze", title: title.value, content: content.value };
    return { id: (await call("ai/enqueue", { method: "POST", json })).job_id, sent: json.content };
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
  return h(
    "div",
    { class: "stack" },
    heading([t.folders, "#/"], t.editor),
    h("div", { class: "side-by-side" }, editor, answer),
  );
}
