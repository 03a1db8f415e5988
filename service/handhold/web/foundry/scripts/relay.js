// Players hold no token, and need no route to the service: they ask the GM's browser to press a button for them.
// This uses the module's socket, where Foundry's server says who sent a message. `User#query` does not in Foundry 13.

import { menuOf, newest } from "./cards.js";
import { play } from "./play.js";
import { chosenPrivacy } from "./privacy.js";
import { codeOf, detailOf, Problem } from "./problems.js";
import { newKey } from "./service.js";
import { gmToken } from "./settings.js";

/** @import { Order } from "../../common/types.js" */
/** @typedef {{type: "press", id: string, to: string, climbId: string, order: Order | null}} Press */
/** @typedef {{type: "answer", id: string, to: string, refusal: string | null}} Answer */

const CHANNEL = "module.handhold";
const PATIENCE_MS = 30_000;

/** @type {Map<string, (refusal: string | null) => void>} */
const waiting = new Map();

export function listen() {
  game.socket.on(CHANNEL, (/** @type {Press | Answer} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || packet?.to !== game.user.id) return;
    if (packet.type === "answer" && sender.isGM) waiting.get(packet.id)?.(packet.refusal);
    // The GM may also be logged in on a device that has no token.
    if (packet.type === "press" && game.user.isGM && gmToken()) answer(packet, sender);
  });
}

/**
 * @param {string} climbId
 * @param {Order | null} order Null only brings the card up to date.
 */
export async function press(climbId, order) {
  if (game.user.isGM) return play(climbId, order, game.user);
  // The roll would be in a log that every player can read, and hiding a climb is not a player's to decide.
  if (order && chosenPrivacy() !== "public") {
    throw new Problem("Only the GM can climb in private. Switch to public rolls, or ask the GM to press this.");
  }
  // The card's author is the one GM known to have a token.
  const gm = newest(climbId).message.author;
  if (!gm?.active || !gm.id) throw new Problem("The GM who is running this climb is not connected.");
  const id = newKey();
  const answered = new Promise((resolve) => {
    waiting.set(id, resolve);
    setTimeout(resolve, PATIENCE_MS, "The GM's browser did not answer. It needs the GM's token in its settings.");
  });
  emit({ type: "press", id, to: gm.id, climbId, order });
  const refusal = await answered;
  waiting.delete(id);
  if (refusal) throw new Problem(refusal);
}

/**
 * The order is sent with the player's own token, so the service refuses whatever they may not do.
 * @param {Press} packet
 * @param {User.Stored} sender
 */
async function answer({ id, climbId, order }, sender) {
  let refusal = null;
  try {
    // The action becomes part of an address, so it must be one that the service named.
    const isOffered = menuOf(newest(climbId).card, sender)?.choices.some(({ action }) => action === order?.action);
    if (order && !isOffered) throw new Problem("That is not yours to press now.");
    await play(climbId, order && { action: order.action, body: { ...order.body, actor: undefined } }, sender);
  } catch (error) {
    // With two of the GM's tabs open, one always loses the race. Either way the player now has fresh buttons.
    if (codeOf(error) !== "stale_version") refusal = detailOf(error);
  }
  emit({ type: "answer", id, to: sender.id, refusal });
}

/** @param {Press | Answer} packet */
function emit(packet) {
  game.socket.emit(CHANNEL, packet);
}
