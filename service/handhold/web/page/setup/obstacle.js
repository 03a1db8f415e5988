/** What is to be climbed, and on what terms: typed here, or copied from a saved obstacle or the climb before. */

import { addOnce } from "../campaign/namesakes.js";
import { savedObstacles } from "../campaign/obstacles.js";
import { button } from "../core/button.js";
import { fill, h, panel } from "../core/dom.js";
import { choice, text } from "../forms/fields.js";
import { drafted, edited, group } from "../forms/group.js";
import { obstacleEditor } from "../forms/obstacle.js";
import { termsEditor } from "../forms/terms.js";

const SAVED = "Saved, with its terms. What is set for the party, or for this climb only, is not saved with it.";

/** @param {Client} api @param {System} system @param {string} draft @param {Climb} [earlier] The climb that this follows. */
export async function obstaclePicker(api, system, draft, earlier) {
  const name = drafted(`${draft}.name`, group("", [text("name", "Name", "optional")], { name: earlier?.name }));
  // The scale was a term of that climb, and would not suit another height.
  const editor = drafted(draft, await obstacleEditor(system, earlier && { ...earlier.obstacle, scale: null }));
  const terms = drafted(`${draft}.terms`, termsEditor([system]));
  const [shelf, said] = [h("div"), h("small", { role: "status" })];

  async function load() {
    const saved = (await savedObstacles(api)).filter((each) => each[system]);
    const options = [["", "Choose one to copy"], ...saved.map((each) => [each.id, each.label])];
    const which = group("", [choice("obstacle_id", "Saved obstacles", options)]);
    which.onEdit("obstacle_id", () => {
      const chosen = saved.find(({ id }) => id === which.read().obstacle_id);
      if (!chosen) return;
      name.write(chosen);
      editor.write(chosen[system] ?? {});
      terms.write(chosen.terms ?? {});
      for (const part of [name, editor, terms]) edited(part.node);
    });
    shelf.hidden = !saved.length;
    fill(shelf, which.node);
  }

  async function save() {
    if (!name.read().name) {
      name.node.querySelector("input")?.focus();
      throw new Error("Give the obstacle a name, to save it.");
    }
    const record = { ...name.read(), [system]: editor.read(), terms: terms.read() };
    const stored = await addOnce(api, "obstacles", system, record);
    await load();
    fill(said, stored && SAVED);
  }

  await load();
  const saving = h("div", { class: "row" }, button("Save for later", save), said);
  const panels = [
    panel("The obstacle", shelf, name.node, editor.node),
    panel("The threat, and the terms", terms.node, saving),
  ];
  for (const each of panels) each.addEventListener("input", () => fill(said));
  return { panels, name, editor, terms };
}
