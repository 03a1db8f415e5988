/** Requests to the service. Addresses are relative, so the page works under a path prefix. */

import { isToken, listAll, Refusal, sendOnce } from "../../common/requests.js";

const RETRY_MS = [300, 1000, 2500];
const PATIENCE_MS = 20_000;
/** A backup can be hundreds of megabytes. */
const FILE_PATIENCE_MS = 600_000;

/** The service said nothing. */
export class Unreachable extends Error {
  constructor() {
    super("Handhold cannot be reached. Check your connection, and that the service is running.");
  }
}

/** Fires "answered" whenever the service is heard from. */
export const connection = new EventTarget();

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.problem.code);
}

/** @param {number} ms */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** @typedef {RequestInit & { patience?: number, asFile?: boolean }} Request */

/** @param {string} path @param {Request} request @param {number[]} waits Before each further try. */
async function exchange(path, request, waits) {
  for (const wait of [...waits, null]) {
    const reply = await attempt(path, request).catch(() => null);
    if (reply && reply.status <= 500) connection.dispatchEvent(new Event("answered"));
    if (reply && reply.status < 400) return reply;
    const mayPass = !reply || reply.status > 500 || reply.status === 429;
    if (mayPass && wait !== null) await pause(wait);
    else if (reply?.body?.detail) throw new Refusal(reply.body);
    else if (reply && !mayPass) throw new Error(`The server answered with error ${reply.status}.`);
  }
  throw new Unreachable();
}

/** @param {string} path @param {Request} request */
async function attempt(path, { patience = PATIENCE_MS, asFile, signal, ...request }) {
  const response = await fetch(`v1/${path}`, {
    ...request,
    cache: "no-store",
    // Under the page's no-referrer, some browsers send `Origin: null`, and may then not make a campaign.
    referrerPolicy: "same-origin",
    signal: AbortSignal.any([AbortSignal.timeout(patience), ...(signal ? [signal] : [])]),
  });
  const isJson = ![204, 304].includes(response.status) && response.headers.get("Content-Type")?.includes("json");
  const body = asFile && response.ok ? await response.blob() : isJson ? await response.json() : null;
  return { status: response.status, etag: response.headers.get("ETag"), body };
}

/** @param {string} [token] */
export function client(token) {
  if (token && !isToken(token)) throw new Error("That is not a token: it has characters that no token has.");
  /** @type {Record<string, string>} */
  const bearer = token ? { Authorization: `Bearer ${token}` } : {};

  /** @param {string} method @param {string} path @param {unknown} body @param {number[]} waits */
  async function send(method, path, body, waits, extra = {}) {
    const content = body instanceof Blob ? { body, patience: FILE_PATIENCE_MS } : { body: JSON.stringify(body) };
    return (await exchange(path, { method, headers: { ...bearer, ...extra }, ...content }, waits)).body;
  }

  return {
    /** @param {string} path */
    get: (path) => send("GET", path, undefined, RETRY_MS),
    /** A lost request is sent again under the same key, so it plays once. @param {string} path @param {unknown} body */
    async post(path, body) {
      const content = body instanceof File ? [body.name, body.size, body.lastModified] : body;
      const keyed = (/** @type {string} */ key) => (token ? { "Idempotency-Key": key } : {});
      return sendOnce([token, path, content], (key) => send("POST", path, body, RETRY_MS, keyed(key)));
    },
    /** For what hands out tokens, which takes no key. @param {string} path @param {unknown} body */
    postOnce: (path, body) => send("POST", path, body, []),
    /** @param {string} path @param {unknown} body */
    patch: (path, body) => send("PATCH", path, body, []),
    /** @param {string} path */
    delete: (path) => send("DELETE", path, undefined, []),

    /** @param {string} path @returns {Promise<Blob>} */
    async file(path) {
      return (await exchange(path, { headers: bearer, asFile: true, patience: FILE_PATIENCE_MS }, RETRY_MS)).body;
    },

    /**
     * Waits for something to differ from `etag`. The body is null if nothing does within that time.
     * @param {string} path @param {string | null} etag @param {number} seconds @param {AbortSignal} signal
     */
    changed(path, etag, seconds, signal) {
      const headers = etag ? { ...bearer, "If-None-Match": etag } : bearer;
      const address = etag && seconds ? `${path}${path.includes("?") ? "&" : "?"}wait=${seconds}` : path;
      return exchange(address, { headers, signal, patience: seconds * 1000 + PATIENCE_MS / 2 }, []);
    },

    /** Every item of a list. @param {string} path @param {Record<string, string>} query */
    all(path, query = {}) {
      return listAll(this.get, `${path}?${new URLSearchParams({ ...query, limit: "200" })}`);
    },
  };
}

export const anyone = client();
