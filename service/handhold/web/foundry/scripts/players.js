// The GM's browser keeps a token for each player, bound to the climbers whom they own in Foundry.
// So it is the service that decides what a player is offered, and what they may do.

import { tokenOf } from "./climbs.js";
import { codeOf } from "./problems.js";
import { asGm, request } from "./service.js";

const TOKENS = "campaigns/current/tokens";

/**
 * @param {User.Stored} user
 * @param {Anchor[]} anchors
 * @returns {Caller | null} Null for a player who owns none of the climbers.
 */
export function callerFor(user, anchors) {
  if (user.isGM) return asGm;
  const owned = anchors.filter((anchor) => tokenOf(anchor)?.actor?.testUserPermission(user, "OWNER"));
  const ids = owned.map(({ characterId }) => characterId).sort();
  if (!ids.length) return null;
  return async (...details) => {
    const kept = game.settings.get("handhold", "playersTokens")[user.id];
    try {
      if (kept?.boundTo === ids.join()) return await request(kept.token, ...details);
    } catch (error) {
      if (codeOf(error) !== "unauthorized") throw error;
    }
    // A campaign has room for only so many tokens. This one may have been revoked already.
    if (kept) await asGm("DELETE", `${TOKENS}/${kept.id}`).catch(() => {});
    const name = `Foundry: ${user.name}`.slice(0, 100);
    const { id, token } = await asGm("POST", TOKENS, { role: "player", name, character_ids: ids });
    const others = game.settings.get("handhold", "playersTokens");
    await game.settings.set("handhold", "playersTokens", { ...others, [user.id]: { id, token, boundTo: ids.join() } });
    return request(token, ...details);
  };
}
