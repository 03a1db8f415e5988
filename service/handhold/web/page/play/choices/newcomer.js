/** Bringing another climber into a climb: one of the campaign's characters, or someone typed in. */

import { allLabelled } from "../../campaign/namesakes.js";
import { typeCharacter } from "../../campaign/new-character.js";
import { ask } from "../../core/dialog.js";
import { choice } from "../../forms/fields.js";
import { group } from "../../forms/group.js";

/** @param {Table} table @param {Choice} entry */
export async function addClimber(table, entry) {
  const [{ system, climbers }, play] = [table.follow.climb(), table.taker(entry)];
  const characters = await allLabelled(table.api, "characters");
  const waiting = characters.filter((each) => each[system] && !climbers.some((one) => one.character_id === each.id));

  if (waiting.length) {
    const options = waiting.map(({ id, label }) => [id, label]);
    const who = group("", [choice("character_id", "Character", options)]);
    const isNew = await ask("Add a climber", [who.node], {
      Add: () => play(who.read()).then(() => false),
      "Type in someone new": () => true,
    });
    if (!isNew) return;
  }
  const typed = await typeCharacter(table.api, system);
  if (typed) await play({ character_id: typed.id });
}
