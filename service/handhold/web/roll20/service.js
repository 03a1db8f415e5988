// Requests to Handhold, and the links that hold its tokens.

import { isToken, Refusal } from "../common/requests.js";

export const SERVICE = "__HANDHOLD_URL__";
const TIMEOUT_MS = 8000;

/**
 * The extension makes the request, so neither CORS nor Roll20's content security policy applies.
 * @param {string} token
 * @param {string} path After `/v1/`.
 * @param {{body: object, key: string}} [post]
 * @returns {Promise<any>}
 */
export function request(token, path, post) {
  return new Promise((resolve, reject) => {
    const fail = () => {
      const causes = "Check that it is running, and that your userscript manager lets this script connect to it.";
      reject(new Error(`Cannot reach Handhold at ${SERVICE}. ${causes}`));
    };
    const sent = GM_xmlhttpRequest({
      method: post ? "POST" : "GET",
      url: `${SERVICE}/v1/${path}`,
      headers: {
        Authorization: `Bearer ${token}`,
        ...(post && { "Content-Type": "application/json", "Idempotency-Key": post.key }),
      },
      data: post && JSON.stringify(post.body),
      onerror: fail,
      onabort: fail,
      onload({ status, responseText }) {
        clearTimeout(timer);
        try {
          const reply = JSON.parse(responseText);
          if (status < 400) resolve(reply);
          else reject(status < 500 && status !== 429 ? new Refusal(reply) : new Error(reply.detail));
        } catch {
          // A proxy's error page, most likely.
          fail();
        }
      },
    });
    // The manager's own `timeout` does not work in every browser, and a request can end with no event at all.
    const timer = setTimeout(() => {
      fail();
      sent.abort();
    }, TIMEOUT_MS);
  });
}

/** @type {(token: string, climbId: string) => string} */
export const linkTo = (token, climbId) => `${SERVICE}/#${new URLSearchParams({ token, climb: climbId })}`;

/** @param {string} text `ADDRESS/#token=TOKEN`, and perhaps `&climb=ID`. */
export function readLink(text) {
  const [, address, rest] = /^(https?:\/\/[^#]+?)\/?#(.+)$/.exec(text.trim()) ?? [];
  const { token = "", climb = "" } = Object.fromEntries(new URLSearchParams(rest));
  if (!isToken(token) || !/^[\w-]*$/.test(climb)) {
    throw new Error("That is not a player link. The GM can copy one from Handhold's table page.");
  }
  const plain = (/** @type {string} */ url) => url.toLowerCase().replace("//localhost", "//127.0.0.1");
  // Replies are typed into chat under the user's name, so only the service that served this script is trusted.
  if (plain(address) !== plain(SERVICE)) {
    throw new Error(`This script is for ${SERVICE}. For that link, install ${address}/roll20/handhold.user.js.`);
  }
  return { token, climbId: climb };
}
