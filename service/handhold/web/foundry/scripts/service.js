// Requests to Handhold. Only a GM's browser makes them.

import { isToken, newKey } from "../../common/requests.js";
import { Problem } from "./problems.js";
import { gmToken, serviceUrl } from "./settings.js";
import { whyUnreachable } from "./unreachable.js";

const PAUSES_MS = [0, 250, 1000];
const TIMEOUT_MS = 8000;

export const NO_TOKEN = "Paste the GM's token into Handhold's module settings.";

/** @type {Caller} */
export async function asGm(method, path, body, key) {
  if (!isToken(gmToken())) throw new Problem(NO_TOKEN);
  return request(gmToken(), method, path, body, key);
}

/** @type {(token: string, ...details: Parameters<Caller>) => Promise<any>} */
export async function request(token, method, path, body, key = newKey()) {
  const url = serviceUrl();
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new Problem("Handhold's address in the module settings must start with http:// or https://.");
  }
  const headers = {
    Authorization: `Bearer ${token}`,
    ...(body && { "Content-Type": "application/json" }),
    ...(method === "POST" && { "Idempotency-Key": key }),
  };
  // A request that got no reply may have been played. Under the same key, the service repeats its reply instead.
  for (const pause of PAUSES_MS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    const options = { method, headers, body: body ? JSON.stringify(body) : null };
    const reply = await fetch(`${url}/v1/${path}`, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => null);
    if (reply) return read(url, reply.status, reply.text);
  }
  throw new Problem(await whyUnreachable(url));
}

/**
 * @param {string} url
 * @param {number} status
 * @param {string} text
 */
function read(url, status, text) {
  if (status === 204) return null;
  let reply;
  try {
    reply = JSON.parse(text);
  } catch {
    throw new Problem(`What answers at ${url} is not Handhold (HTTP ${status}). Check the address, and any proxy.`);
  }
  if (status < 400) return reply;
  const advice = status === 401 ? " Check the GM's token in Handhold's module settings." : "";
  throw new Problem(`${reply.detail ?? `HTTP ${status}.`}${advice}`, reply.code);
}
