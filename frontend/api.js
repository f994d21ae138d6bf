import { language } from "./language.js";

/** A refusal by the server, or with the code `offline`, no answer at all. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const auth = {
  /** What to do when the server asks who is calling. It says whether the reader signed in. */
  signIn: async () => false,
  /** The reader is then asked again only in order to change something. */
  isDeclined: false,
  /** What the server last asked for: a name and a password, or else its token. */
  wantsPassword: false,
};

const OFFLINE = { code: "offline", message: "" };

/**
 * @param {string} path after `api/`
 * @param {object} [options]
 * @param {string} [options.method]
 * @param {unknown} [options.json]
 * @param {string} [options.bearer]
 * @param {AbortSignal} [options.signal]
 * @param {number[]} [options.accept] refusals that the caller deals with
 */
export async function send(path, options = {}) {
  const { method = "GET", json, bearer, signal, accept } = options;
  const body = json === undefined ? undefined : JSON.stringify(json);
  const headers = {
    "Accept-Language": language,
    ...(body && { "Content-Type": "application/json" }),
    ...(bearer && { Authorization: `Bearer ${bearer}` }),
  };
  const attempt = () => fetch(`api/${path}`, { method, body, headers, signal }).catch(asOffline);
  let reply = await attempt();
  if (reply.status === 401 && !accept?.includes(401)) {
    auth.wantsPassword = reply.headers.get("Liasse-Sign-In") === "password";
    const mayAsk = method !== "GET" || !auth.isDeclined;
    if (mayAsk && (await auth.signIn())) reply = await attempt();
  }
  if (reply.ok || accept?.includes(reply.status)) return reply;
  throw apiErrorOf(reply.status, await reply.json().catch(() => null));
}

/** @type {(...given: Parameters<typeof send>) => Promise<any>} */
export async function call(path, options) {
  const reply = await send(path, options);
  return reply.status === 204 ? null : jsonOf(reply);
}

/** @type {(error: any) => never} a request or a body that was cut short, unless we did that */
export function asOffline(error) {
  throw error.name === "AbortError" ? error : new ApiError(OFFLINE);
}

/** @type {(reply: Response) => Promise<any>} */
export const jsonOf = (reply) => reply.json().catch(asOffline);

/**
 * @param {number} status
 * @param {any} body which, from a proxy, is not ours
 */
export function apiErrorOf(status, body) {
  if (body?.error?.code) return new ApiError(body.error);
  if (body?.error) return new ApiError({ code: body.code, message: body.error });
  return new ApiError(status === 413 ? { code: "too-large", message: "" } : OFFLINE);
}

/** @param {{folderHash: string, fileHash: string}} entry the same after `api/` and after `#/` */
export const pathOf = (entry) => `folders/${entry.folderHash}/files/${entry.fileHash}`;

/** @type {(result: Summary, page: number) => string} */
export const imageOf = (result, page) => `api/${pathOf(result)}/pages/${page}/image`;
