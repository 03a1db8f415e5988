/** The GM's changes in mid-climb. Only edited fields are sent, so the log tells just what changed. */

import { ask } from "../core/dialog.js";
import {
  CLIMB_DEFAULTS,
  CLIMBER,
  CP_STATE,
  choice,
  cpObstacleFields,
  OWN_DEFAULTS,
  TGS_OBSTACLE,
  text,
} from "../core/fields.js";
import { group } from "../core/form.js";

/** @import { Character, Climb, Climber, Values } from "../core/types.js" */
/** @import { Table } from "./climb.js" */

/**
 * @param {Table} table @param {string} title @param {Values} about
 * @param {Record<string, ReturnType<typeof group>>} parts By the field of the order that each one patches.
 */
function adjust(table, title, about, parts) {
  const reason = group("", [text("reason", "Reason", "Never shown to players")]);
  return ask(title, [...Object.values(parts).map(({ node }) => node), reason.node], {
    Adjust() {
      const changes = Object.entries(parts).map(([name, part]) => [name, part.changes()]);
      if (!reason.changes() && !changes.some(([, patch]) => patch)) throw new Error("Nothing has been changed.");
      return table.order("adjustments", { ...about, ...Object.fromEntries(changes), ...reason.changes() });
    },
  });
}

/** @param {Table} table @param {Climb} climb @param {Climber} climber */
export function adjustClimber(table, { system }, { name, character_id, state, climber, defaults }) {
  return adjust(
    table,
    `Adjust ${name}`,
    { character_id },
    {
      ...(state && { state: group("Where they are", CP_STATE, state) }),
      defaults: group("How they climb", OWN_DEFAULTS[system], defaults),
      climber: group("Character", CLIMBER[system], climber),
    },
  );
}

/** @param {Table} table @param {Climb} climb */
export async function adjustClimb(table, { system, obstacle, defaults }) {
  return adjust(
    table,
    "Adjust the climb",
    {},
    {
      obstacle: group("Obstacle", system === "cp" ? await cpObstacleFields() : TGS_OBSTACLE, obstacle),
      defaults: group("Rules", CLIMB_DEFAULTS[system], defaults),
    },
  );
}

/** @param {Table} table @param {Climb} climb */
export async function addClimber(table, { system, climbers }) {
  /** @type {Character[]} */
  const characters = await table.api.all("characters");
  const waiting = characters.filter(
    (each) => each[system] && !climbers.some(({ character_id }) => character_id === each.id),
  );
  if (!waiting.length)
    throw new Error("Every character who can play by these rules is here. Add another in the campaign.");
  const options = waiting.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const who = group("", [{ ...choice("character_id", "Character", ...options), wide: true }]);
  return ask("Add a climber", [who.node], { Add: () => table.order("entries", who.read()) });
}
