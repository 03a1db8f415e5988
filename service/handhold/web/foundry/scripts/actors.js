// Tokens' actors as the service's characters.

import { codeOf, detailOf, warn } from "./problems.js";
import { callAsGm } from "./relay.js";

// The game systems work these out on load, so the stored data has them stale, or not at all.
const DERIVED = ["encumbrance", "abilities", "slotsUsed", "slotsMax"];
// These refusals are of one sheet. Any other would meet every token alike.
const UNREADABLE = ["unknown_sheet", "bad_sheet", "too_large"];

export const selectedTokens = () => (canvas.tokens?.controlled ?? []).map((token) => token.document);

/**
 * Importing again updates a character, so each climb starts from the actor as it is now, wounds and all.
 * @param {TokenDocument[]} tokens
 * @returns {Promise<Member[]>} Those who could be read. The GM is told of the rest.
 */
export async function importParty(tokens) {
  /** @type {Map<string, Member>} */
  const party = new Map();
  for (const token of tokens) {
    if (!token.actor) {
      warn(`${token.name} is left out, since that token has no actor.`);
      continue;
    }
    // Client settings are shared by a server's worlds, so several worlds may be using one campaign.
    const externalId = encodeURIComponent(`foundry:${game.world.id}:${token.actor.uuid}`);
    try {
      const sheet = sheetOf(token.actor, token.name);
      const character = await callAsGm("POST", `characters/imports?external_id=${externalId}`, sheet);
      party.set(character.id, { token, character });
    } catch (error) {
      if (!UNREADABLE.includes(codeOf(error) ?? "")) throw error;
      warn(`${token.name} is left out. ${detailOf(error)}`);
    }
  }
  return [...party.values()];
}

/**
 * `toObject(false)` would not do: it leaves out whatever a system's data model does not store.
 * @param {Actor} actor
 * @param {string} name The token's. The actor's own may be one that the players have yet to learn.
 */
function sheetOf(actor, name) {
  const stored = actor.toObject();
  const now = /** @type {Record<string, any>} */ (actor.system);
  const derived = Object.fromEntries(DERIVED.filter((key) => key in now).map((key) => [key, now[key]]));
  /** @type {Record<string, any>} */
  const system = { ...stored.system, ...derived };
  // Each live score goes beside the stored one, so that the service can tell Exhausted's halving from other effects.
  for (const [key, score] of Object.entries(system.attributes ?? {})) {
    system.attributes[key] = { ...score, live: now.attributes[key]?.value };
  }
  return { ...stored, name, system };
}
