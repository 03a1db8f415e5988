// Chat messages that tell a climb. One is never updated, since Foundry posts it again if it has left the drawn log.

import { toRolls } from "./dice.js";
import { withPrivacy } from "./privacy.js";

/**
 * The climb and the version that a message tells of. A player can put any flag on their own, so only a GM's counts.
 * @param {ChatMessage | undefined} message
 */
export const cardOf = (message) => (message?.author?.isGM ? message.getFlag("handhold", "climb") : undefined);

/** @param {string} climbId */
export const newestMessage = (climbId) =>
  game.messages.contents.findLast((each) => cardOf(each)?.id === climbId && each.isContentVisible);

/** @type {(climb: Pick<Climb, "id" | "version">, result: Result, privacy: Privacy) => Promise<void>} */
export async function postCard({ id, version }, { rendered, rolls = [] }, privacy) {
  const data = {
    speaker: { alias: "Handhold" },
    // The service escapes its HTML, and replaces the brackets that would become rolls, links and commands.
    content: rendered.html,
    // Foundry draws a private message for everyone if it has rolls, which shows how many there were.
    rolls: privacy === "public" ? toRolls(rolls) : [],
    flags: { handhold: { climb: { id, version } } },
  };
  await ChatMessage.create(withPrivacy(data, privacy));
}
