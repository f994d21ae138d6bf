/** A refusal by the server, or with the code `offline`, no answer at all. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** What to do when the server asks for its token. */
export const door = { open: /** @type {() => Promise<unknown>} */ (async () => {}) };

export const OFFLINE = { code: "offline", message: "" };

/**
 * @param {string} path after `api/`
 * @param {{method?: string, json?: unknown, signal?: AbortSignal, accept?: number[]}} [options]
 */
export async function send(path, options = {}) {
  const { method = "GET", json, signal, accept } = options;
  const body = json === undefined ? undefined : JSON.stringify(json);
  const headers = body ? { "Content-Type": "application/json" } : undefined;
  const attempt = () =>
    fetch(`api/${path}`, { method, body, headers, signal }).catch((error) => {
      throw signal?.aborted ? error : new Refusal(OFFLINE);
    });
  let reply = await attempt();
  if (reply.status === 401) reply = await door.open().then(attempt);
  if (reply.ok || accept?.includes(reply.status)) return reply;
  throw refusalOf(reply.status, await reply.json().catch(() => null));
}

/** @type {(...given: Parameters<typeof send>) => Promise<any>} */
export async function call(path, options) {
  const reply = await send(path, options);
  return reply.status === 204 ? null : reply.json();
}

/**
 * @param {number} status
 * @param {any} body which, from a proxy, is not ours
 */
export function refusalOf(status, body) {
  if (body?.error?.code) return new Refusal(body.error);
  if (body?.error) return new Refusal({ code: body.code, message: body.error });
  return new Refusal(status === 413 ? { code: "too-large", message: "" } : OFFLINE);
}

/** @param {{folderHash: string, fileHash: string}} entry the same after `api/` and after `#/` */
export const pathOf = (entry) => `folders/${entry.folderHash}/files/${entry.fileHash}`;
