/** Adjustments that a flat form cannot hold: the whole obstacle, and all of a climber's figures. */

import { ask, confirmed } from "../../core/dialog.js";
import { listed } from "../../core/words.js";
import { CLIMBER, text } from "../../forms/fields.js";
import { changesTo, filledIn, group } from "../../forms/group.js";
import { obstacleEditor } from "../../forms/obstacle.js";
import { heightOf } from "../party/scene.js";

/** A slip of one digit should not end a climb unasked. @param {Climb} climb @param {Values} edited */
function heightRisk(climb, edited) {
  const parts = Array.isArray(edited.sections) ? edited.sections : [edited];
  const [was, now] = [heightOf(climb), parts.reduce((sum, part) => sum + Number(part.height_ft), 0)];
  const past = climb.climbers.filter(({ state }) => state && now < was && state.progress_ft >= now);
  if (!past.length) return "";
  return `That cuts the climb from ${was} ft to ${now} ft, and ends it for ${listed(past.map(({ name }) => name))}.`;
}

/** @param {Table} table @param {Choice} choice @param {string} title @param {string} field @param {Editor} editor */
function edit(table, choice, title, field, editor) {
  const why = group("", [
    text("text", "What happens, for everyone to hear", "optional"),
    text("reason", "A note that only the GM sees", "optional"),
  ]);
  const changes = changesTo(editor);
  return ask(title, [editor.node, why.node], {
    async Save() {
      const risk = heightRisk(table.follow.climb(), editor.read());
      const mayGo = changes() && (!risk || (await confirmed("Are you sure?", risk, "Change it anyway")));
      if (!mayGo) throw new Error("Nothing has been changed.");
      // These are not among the choice's own inputs, so they go to its action, under the guard that it has now.
      const { action, body } = table.follow.menu().choices.find(({ id }) => id === choice.id) ?? choice;
      return table.api.post(`${table.path}/${action}`, { ...body, [field]: changes(), ...filledIn(why.read()) });
    },
  });
}

/** @param {Table} table @param {Choice} choice An adjustment. */
export function editorFor(table, choice) {
  const { system, obstacle, climbers } = table.follow.climb();
  const member = climbers.find(({ character_id }) => character_id === choice.character_id);
  const label = member ? `Edit ${member.name}'s figures` : "Edit the obstacle";

  async function work() {
    if (member) return edit(table, choice, label, "climber", group("", CLIMBER[system], member.climber));
    return edit(table, choice, label, "obstacle", await obstacleEditor(system, obstacle));
  }
  return { label, work };
}
