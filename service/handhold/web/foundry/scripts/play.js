// One action, from the request to its card. This runs in a GM's browser, whoever pressed the button.

import { cardFor, newest, postCard } from "./cards.js";
import { callerFor } from "./players.js";
import { chosenPrivacy } from "./privacy.js";
import { codeOf, Problem } from "./problems.js";
import { asGm, newKey } from "./service.js";

/** @import { Climb, Order } from "../../common/types.js" */
/** @import { Card, Privacy } from "./types.js" */

/**
 * The keys of presses that got no reply. Pressing again then fetches the result, if there was one.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Only the browser whose request was played posts a card. Any other is refused by the order's version guard.
 * @param {string} climbId
 * @param {Order | null} order Null only brings the card up to date.
 * @param {User.Stored} user Whose order it is.
 * @returns {Promise<void>}
 */
export function play(climbId, order, user) {
  // One at a time, so that cards are posted in the order of play.
  const played = queue.then(() =>
    (order ? send(climbId, order, user) : catchUp(climbId)).catch(async (error) => {
      if (codeOf(error) === "stale_version") await catchUp(climbId);
      throw error;
    }),
  );
  queue = played.catch(() => {});
  return played;
}

/** @type {(climbId: string, order: Order, user: User.Stored) => Promise<void>} */
async function send(climbId, order, user) {
  const { card } = newest(climbId);
  const caller = callerFor(user, card.anchors);
  if (!caller) throw new Problem("You own none of these climbers' tokens.");
  const path = `climbs/${climbId}`;
  const chosen = user.isGM ? chosenPrivacy() : "public";
  const body = chosen === "public" ? order.body : await hideFirst(path, order.body);

  const press = JSON.stringify([climbId, user.id, order]);
  const key = unanswered.get(press) ?? newKey();
  unanswered.set(press, key);
  const reply = await caller("POST", `${path}/${order.action}`, { ...body, render: ["html"] }, key);
  unanswered.delete(press);

  // The reply to a fast-forward is itself the result.
  const { result = reply, climb } = reply;
  await postCard({ ...card, privacy: privacyFor(climb, card, chosen) }, climb, result);
}

/**
 * Players' tokens can read the log of a climb, so it is hidden before a private roll is made.
 * @param {string} path
 * @param {Order["body"]} body
 */
async function hideFirst(path, body) {
  if ((await asGm("GET", path)).hidden) return body;
  const { version } = await asGm("PATCH", path, { hidden: true, expected_version: body.expected_version });
  // Hiding raises the climb's version, which an undo or a fast-forward is guarded by.
  return body.expected_version === undefined ? body : { ...body, expected_version: version };
}

/**
 * Brings the buttons up to date with what was played elsewhere, as on the table page.
 * @param {string} climbId
 */
async function catchUp(climbId) {
  const climb = await asGm("GET", `climbs/${climbId}`);
  const { message, card } = newest(climbId);
  // Another tab may have posted a newer card during that read.
  if (climb.version < card.climb.version) return;
  const privacy = privacyFor(climb, card, "public");
  if (privacy === card.privacy) await message.setFlag("handhold", "card", await cardFor(card, climb));
  else await postCard({ ...card, privacy }, climb);
}

/**
 * A hidden climb's cards stay private, even after the GM goes back to public rolls.
 * @param {Climb} climb
 * @param {Card} previous
 * @param {Privacy} chosen
 * @returns {Privacy}
 */
function privacyFor(climb, previous, chosen) {
  if (chosen !== "public" || !climb.hidden) return chosen;
  return previous.privacy === "public" ? "gm" : previous.privacy;
}
