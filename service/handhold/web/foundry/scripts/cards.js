// Chat messages that carry a climb. The newest one of each climb has its choices.

import { toRolls } from "./dice.js";
import { placeTokens } from "./elevation.js";
import { callerFor } from "./players.js";
import { withPrivacy } from "./privacy.js";
import { Problem, report } from "./problems.js";

/** @import { Climb } from "../../common/types.js" */
/** @import { Card, Result } from "./types.js" */

/**
 * A player can put any flag on a message of their own, so only a GM's counts.
 * @param {ChatMessage | undefined} message
 * @returns {Card | undefined}
 */
export const cardOf = (message) => (message?.author?.isGM ? message.getFlag("handhold", "card") : undefined);

/** @param {string} climbId */
export const newestMessage = (climbId) => game.messages.contents.findLast((each) => cardOf(each)?.climb.id === climbId);

/** @param {string} climbId */
export function newest(climbId) {
  const message = newestMessage(climbId);
  const card = cardOf(message);
  if (!message || !card) throw new Problem("That climb's cards have been deleted from the chat log.");
  return { message, card };
}

/** @type {(card: Card, user: User) => NonNullable<Card["menus"]>[number] | undefined} */
export const menuOf = ({ menus }, user) => menus?.find(({ userId }) => userId === (user.isGM ? null : user.id));

/**
 * @param {Omit<Card, "climb">} card
 * @param {Climb} climb
 * @param {Result} [result]
 */
export async function postCard(card, climb, result) {
  const data = {
    speaker: { alias: "Handhold" },
    // The service escapes its HTML, and replaces the brackets that would become rolls, links and commands.
    content: result?.rendered.html ?? "<p>The climb stands as follows.</p>",
    // Foundry draws a private message for everyone if it has rolls, which shows how many there were.
    rolls: card.privacy === "public" ? toRolls(result?.rolls ?? []) : [],
    flags: { handhold: { card: await cardFor(card, climb) } },
  };
  const previous = newestMessage(climb.id);
  await ChatMessage.create(withPrivacy(data, card.privacy));
  // Every browser loads the whole chat log, and the choices are most of a card.
  const spent = cardOf(previous);
  if (spent) await previous?.setFlag("handhold", "card", { ...spent, menus: [] });
}

/**
 * Moves the tokens, and asks the service what each user may do.
 * @param {Omit<Card, "climb">} card
 * @param {Climb} climb
 * @returns {Promise<Card>}
 */
export async function cardFor(card, climb) {
  const { id, name, version, hidden } = climb;
  const anchors = placeTokens(card, climb);
  const menus = [];
  for (const user of [game.user, ...(hidden ? [] : game.users.players)]) {
    // If this read fails the result is still posted, and Refresh brings the buttons.
    const menu = await callerFor(user, anchors)?.("GET", `climbs/${id}/choices`).catch(report);
    if (menu) menus.push({ ...menu, userId: user.isGM ? null : user.id });
  }
  return { climb: { id, name, version }, menus, anchors, riseFt: card.riseFt, privacy: card.privacy };
}
