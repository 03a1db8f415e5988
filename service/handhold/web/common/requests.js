// What every client needs to talk to the service, however it sends its requests.

/** The service said no, and why, as opposed to saying nothing. */
export class Refusal extends Error {
  /** @param {Pick<Schemas["Problem"], "status" | "code" | "detail" | "errors" | "roll">} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** An Idempotency-Key. `crypto.randomUUID` is missing on plain http, as at a LAN address. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {Map<string, string>} */
const unanswered = new Map();

/**
 * A press that got no answer keeps its key, so that pressing again fetches its result and makes no twin.
 * @type {<T>(press: unknown[], send: (key: string) => Promise<T>) => Promise<T>}
 */
export async function sendOnce(press, send) {
  const name = JSON.stringify(press);
  const key = unanswered.get(name) ?? newKey();
  unanswered.set(name, key);
  const reply = await send(key);
  unanswered.delete(name);
  return reply;
}

/** Anything else cannot go in a header, and would look like a network failure. @param {string} text */
export const isToken = (text) => /^[!-~]+$/.test(text);

/**
 * Every item of a list, which the service gives a page at a time.
 * @param {(path: string) => Promise<any>} get
 * @param {string} path It may have a query.
 * @returns {Promise<any[]>}
 */
export async function listAll(get, path) {
  let page = await get(path);
  const items = page.items;
  while (page.next) {
    page = await get(`${path}${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.next)}`);
    items.push(...page.items);
  }
  return items;
}

/**
 * In a log, a fast-forward is told once, by the digest on its last turn.
 * @param {{back_to?: number | null, digest?: object | null}} event
 */
export const isTold = ({ back_to, digest }) => back_to === null || Boolean(digest);

/** Gives a function that runs each job once those before it have settled. */
export function newQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(job: () => Promise<T>) => Promise<T>} */
  return (job) => {
    const done = last.then(job);
    last = done.catch(() => {});
    return done;
  };
}
