// What each user may do. Every browser can read a message or a setting, so a menu is sent to its own user, and not stored.

import { diceLanded } from "./dice.js";
import { callerFor } from "./players.js";
import { report } from "./problems.js";
import { receive, send } from "./socket.js";

/** @type {Map<string, Menu>} */
const menus = new Map();

/** @param {string} climbId */
export const myMenu = (climbId) => menus.get(climbId);

export function listenForMenus() {
  receive("menu", async (/** @type {{climbId: string, menu: Menu}} */ { climbId, menu }, sender) => {
    await diceLanded();
    if (!sender.isGM || menu.version < (menus.get(climbId)?.version ?? 0)) return;
    menus.set(climbId, menu);
    Hooks.callAll("handhold.changed");
  });
}

/**
 * @param {KeptClimb} kept
 * @param {User.Stored} presser
 * @param {Menu} menu The presser's, which came with the reply.
 */
export async function shareMenus({ id, anchors, hidden }, presser, menu) {
  const fetchFor = (/** @type {User.Stored} */ user) =>
    callerFor(user, anchors)?.("GET", `climbs/${id}/choices`).catch(report);
  /** @type {(user: User.Stored, own: Menu | undefined) => unknown} */
  const give = (user, own) => own && send(user, "menu", { climbId: id, menu: { ...own, climb: undefined } });
  const onlookers = { ...menu, choices: [], hints: [], suggested: null, why_none: null };

  give(presser, menu);
  const gms = presser.isGM ? menu : await fetchFor(game.user);
  for (const user of game.users.filter((each) => each.active && each.id !== presser.id)) {
    // If a read fails, Refresh brings that user's buttons.
    if (user.isGM) give(user, gms);
    else if (!hidden) give(user, await (fetchFor(user) ?? onlookers));
  }
}
