// One browser needs the GM's token and a route to the service. Players, and any other GM, ask that one to act for them.

import { newKey } from "../../common/requests.js";
import { keptClimb, keptClimbs } from "./climbs.js";
import { play } from "./play.js";
import { chosenPrivacy } from "./privacy.js";
import { codeOf, detailOf, Problem } from "./problems.js";
import { asGm, NO_TOKEN } from "./service.js";
import { gmToken } from "./settings.js";
import { receive, send } from "./socket.js";

/** @typedef {{value?: any, refusal?: string, code?: string}} Answer */

const PATIENCE_MS = 30_000;

/** @type {Map<string, (answer: Answer) => void>} */
const waiting = new Map();

const hasToken = () => game.user.isGM && Boolean(gmToken());

export function listenForRequests() {
  receive("answer", ({ id, ...answer }, sender) => sender.isGM && waiting.get(id)?.(answer));
  serve("press", playFor);
  serve("call", (sender, /** @type {Parameters<Caller>} */ ...details) => {
    if (!sender.isGM) throw new Problem("Only a GM can do that.");
    return asGm(...details);
  });
}

/**
 * @param {string} climbId
 * @param {Order | null} order Null only brings the buttons and the tokens up to date.
 */
export async function press(climbId, order) {
  if (hasToken()) await playFor(game.user, climbId, order, chosenPrivacy());
  else await askHost(keptClimb(climbId).hostId, "press", [climbId, order, chosenPrivacy()]);
}

/**
 * For any GM. The key is made here, so that two tabs of the host's make one request between them.
 * @type {Caller}
 */
export const callAsGm = (method, path, body, key = newKey()) =>
  hasToken() ? asGm(method, path, body, key) : askHost(keptClimbs()[0]?.hostId, "call", [method, path, body, key]);

/**
 * A player's order is sent with their own token, so the service refuses whatever they may not do.
 * @type {(user: User.Stored, climbId: string, order: Order | null, chosen: Privacy) => Promise<void>}
 */
async function playFor(user, climbId, order, chosen) {
  // The roll would be in a log that every player can read, and hiding a climb is not a player's to decide.
  if (order && !user.isGM && chosen !== "public") {
    throw new Problem("Only the GM can climb in private. Switch to public rolls, or ask the GM to press this.");
  }
  await play(user, climbId, order, chosen);
}

/** @type {(hostId: string | null | undefined, type: string, details: unknown[]) => Promise<any>} */
async function askHost(hostId, type, details) {
  const gms = game.users.filter((user) => user.isGM && user.active && !user.isSelf);
  const host = gms.find((user) => user.id === hostId) ?? gms.find((user) => user.isActiveGM) ?? gms[0];
  if (!host) throw new Problem(game.user.isGM ? NO_TOKEN : "The GM who is running this climb is not connected.");
  const id = newKey();
  const silence = `${host.name}'s browser did not answer. It needs the GM's token in Handhold's module settings.`;
  /** @type {Answer} */
  const { value, refusal, code } = await new Promise((resolve) => {
    waiting.set(id, resolve);
    setTimeout(resolve, PATIENCE_MS, { refusal: silence });
    send(host, type, { id, details });
  });
  waiting.delete(id);
  if (refusal) throw new Problem(refusal, code);
  return value;
}

/** @type {(type: string, job: (sender: User.Stored, ...details: any) => Promise<unknown>) => void} */
function serve(type, job) {
  receive(type, async ({ id, details }, sender) => {
    // The host may also be logged in on a device that has no token.
    if (!hasToken()) return;
    try {
      send(sender, "answer", { id, value: await job(sender, ...details) });
    } catch (error) {
      send(sender, "answer", { id, refusal: detailOf(error), code: codeOf(error) });
    }
  });
}
