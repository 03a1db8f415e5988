/** Hears of changes by keeping one request waiting. A browser allows only six to a host, so a hidden tab keeps none. */

import { isRefusal } from "./api.js";

const WAIT_SECONDS = 25;
const RETRY_MS = 2000;
/** A crowded server answers at once instead of waiting, and must not be asked again at once. */
const LEAST_GAP_MS = 1500;

/** @param {AbortSignal} signal Ends the pause early. @param {number} [ms] */
function rest(signal, ms) {
  const over = ms === undefined ? signal : AbortSignal.any([signal, AbortSignal.timeout(Math.max(0, ms))]);
  return new Promise((resume) => {
    if (over.aborted) resume(null);
    over.addEventListener("abort", resume);
  });
}

/**
 * Runs until the view is left or its token is revoked.
 * @param {Client} api @param {string} path A climb's choices, or a list of climbs. @param {AbortSignal} leaving
 * @param {(body: any) => unknown} take Given each new state.
 * @param {(error: unknown) => void} report Given what is wrong, or null when all is well.
 */
export async function watch(api, path, leaving, take, report) {
  /** @type {{ own: string | null, list: string | null }} */
  const etags = { own: null, list: null };
  let [interruption, isCurrent] = [new AbortController(), false];
  // After a sleep or a change of network, the waiting request may be on a dead connection.
  for (const name of ["visibilitychange", "online", "offline", "pageshow"]) {
    addEventListener(name, () => interruption.abort(), { signal: leaving });
  }

  /** @param {"own" | "list"} which @param {boolean} mayWait @param {AbortSignal} signal */
  async function look(which, mayWait, signal) {
    const [address, asked] = [which === "own" ? path : "climbs", Date.now()];
    const { body, etag } = await api.changed(address, etags[which], mayWait ? WAIT_SECONDS : 0, signal);
    if (!body) return mayWait && rest(signal, asked + LEAST_GAP_MS - Date.now());
    if (which === "own") await take(body);
    etags[which] = etag;
  }

  /** @param {AbortSignal} signal */
  async function step(signal) {
    const mayWait = isCurrent;
    isCurrent = false;
    if (document.hidden) return rest(signal);
    try {
      await look("own", mayWait, signal);
      isCurrent = !signal.aborted;
      if (isCurrent) report(null);
    } catch (error) {
      if (!isRefusal(error, "not_found") || signal.aborted) throw error;
      report(error);
      // A hidden climb cannot be waited on, but the list changes when it is revealed.
      await look("list", true, signal);
    }
  }

  while (!leaving.aborted) {
    interruption = new AbortController();
    const signal = AbortSignal.any([leaving, interruption.signal]);
    try {
      await step(signal);
    } catch (error) {
      if (signal.aborted) continue;
      report(error);
      if (isRefusal(error, "unauthorized")) return;
      await rest(signal, RETRY_MS);
    }
  }
}
