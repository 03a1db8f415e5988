// One press, from the request to its card. This runs in a browser that has the GM's token, whoever pressed.

import { newQueue, sendOnce } from "../../common/requests.js";
import { postCard } from "./cards.js";
import { changeClimb, checkMayKeep, keptClimb, tokenOf } from "./climbs.js";
import { withWounds } from "./damage.js";
import { anchor, placeTokens } from "./elevation.js";
import { shareMenus } from "./menus.js";
import { callerFor } from "./players.js";
import { isStale, Problem, report } from "./problems.js";
import { asGm } from "./service.js";

// So that cards are posted in the order of play.
const inTurn = newQueue();

/**
 * Only the browser whose request was played posts a card. Any other is refused by the order's version.
 * @param {User.Stored} user Who pressed.
 * @param {string} climbId
 * @param {Order | null} order Null only brings the buttons and the tokens up to date.
 * @param {Privacy} chosen That user's.
 */
export const play = (user, climbId, order, chosen) =>
  inTurn(async () => {
    checkMayKeep();
    const kept = keptClimb(climbId);
    if (!order) return catchUp(kept);
    await take(user, kept, order, chosen).catch(async (error) => {
      if (isStale(error)) await catchUp(kept);
      throw error;
    });
  });

/** @type {(user: User.Stored, kept: KeptClimb, order: Order, chosen: Privacy) => Promise<void>} */
async function take(user, kept, order, chosen) {
  const caller = callerFor(user, kept.anchors);
  if (!caller) throw new Problem("You own none of these climbers' tokens.");
  const path = `climbs/${kept.id}`;
  const version = chosen === "public" ? order.version : await hideFirst(path, order.version);
  // The log takes the name of a player from their token.
  const actor = user.isGM && !user.isSelf ? user.name.slice(0, 100) : undefined;
  const body = { ...order.inputs, version, actor, render: ["html"], with_climb: true };

  const address = `${path}/choices/${encodeURIComponent(order.choiceId)}`;
  const { result, menu } = await sendOnce([kept.id, user.id, order], (key) => caller("POST", address, body, key));
  const privacy = privacyFor(menu.climb, kept, chosen === "self" && !user.isSelf ? "gm" : chosen);
  await postCard(menu.climb, result, privacy);
  await follow(menu.climb, privacy, order);
  await shareMenus(keptClimb(kept.id), user, menu);
}

/**
 * Players' tokens can read the log of a climb, so it is hidden before a private roll is made.
 * @param {string} path
 * @param {number} [version] The order's.
 * @returns {Promise<number | undefined>} The one to send, since hiding raises the climb's.
 */
async function hideFirst(path, version) {
  const before = await asGm("GET", path);
  if (before.hidden) return version;
  const after = await asGm("PATCH", path, { hidden: true, expected_version: before.version });
  return version === before.version ? after.version : version;
}

/**
 * With what was played elsewhere, as on the table page.
 * @param {KeptClimb} kept
 */
async function catchUp(kept) {
  const menu = await asGm("GET", `climbs/${kept.id}/choices?with_climb=true`);
  await follow(menu.climb, privacyFor(menu.climb, kept, "public"));
  await shareMenus(keptClimb(kept.id), game.user, menu);
}

/**
 * Brings the world's record and its tokens up to date.
 * @type {(climb: Climb, privacy: Privacy, order?: Order) => Promise<void>}
 */
async function follow(climb, privacy, order) {
  const { id, name, version, hidden } = climb;
  // Another tab may have played on meanwhile.
  if (version < keptClimb(id).version) return;
  const newcomer = climb.climbers.find((each) => each.character_id === order?.inputs?.character_id);
  const token = order?.tokenUuid && tokenOf({ tokenUuid: order.tokenUuid });
  await changeClimb(id, (kept) => {
    // Undo can take a newcomer off again.
    const stayed = kept.anchors.filter((each) => climb.climbers.some((one) => one.character_id === each.characterId));
    const isNew = token && newcomer && !stayed.some((each) => each.characterId === newcomer.character_id);
    const added = isNew ? [anchor(token, newcomer, kept.riseFt)] : [];
    const anchors = [...stayed.map((each) => withWounds(each, climb)), ...added];
    return { name, version, hidden, privacy, anchors, isActive: climb.status === "active", hostId: game.user.id };
  });
  // The buttons do not wait for the tokens.
  placeTokens(climb).catch(report);
}

/**
 * A hidden climb's cards stay private, even after the GM goes back to public rolls.
 * @type {(climb: Climb, kept: KeptClimb, chosen: Privacy) => Privacy}
 */
function privacyFor(climb, kept, chosen) {
  if (chosen !== "public" || !climb.hidden) return chosen;
  return kept.privacy === "public" ? "gm" : kept.privacy;
}
