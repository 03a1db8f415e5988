/** Which climbers are a player's own. An invitation for one climber says so; with any other, the player is asked. */

import { ask } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { recall, remember } from "../../core/saved.js";
import { peopleOf, ticksFor } from "../../forms/ticks.js";

/** @typedef {{ ids: string[], climb: string }} Answer The climb is the one for which it was given. */

/** @param {Table} table */
const keyOf = ({ seat }) => `own.${seat.campaign}`;

/** The answer from an earlier visit or climb, if it fits this party. @param {Table} table */
export function rememberedOwn(table) {
  const { id, climbers } = table.follow.climb();
  const answer = recall(keyOf(table), /** @type {Answer} */ ({ ids: [], climb: "" }));
  const fits = answer.climb === id || climbers.some(({ character_id }) => answer.ids.includes(character_id));
  return fits ? answer.ids : null;
}

/** @param {Table} table */
export async function askWhose(table) {
  const { id, climbers } = table.follow.climb();
  const party = ticksFor(peopleOf(climbers), (person) => table.own?.includes(person.id));
  const hint = h("small", {}, "Yours comes first, with its buttons. Tick nobody if you are only watching.");
  await ask("Which climber is yours?", [party.node, hint], {
    Done() {
      table.own = party.chosen().map((person) => person.id);
      remember(keyOf(table), { ids: table.own, climb: id });
    },
  });
}
