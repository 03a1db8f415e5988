/** What is to be climbed: typed here, or copied from a saved obstacle. */

import { allLabelled } from "../campaign/namesakes.js";
import { button } from "../core/button.js";
import { ask } from "../core/dialog.js";
import { fill, h, panel } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { choice, NAME } from "../forms/fields.js";
import { drafted, edited, filledIn, group } from "../forms/group.js";
import { obstacleEditor } from "../forms/obstacle.js";

/** @import { Client } from "../core/api.js" */
/** @import { Schemas, System, Values } from "../core/types.js" */

/**
 * @param {Client} api @param {System} system @param {string} draft
 * @param {() => Promise<Schemas["Preview"] | undefined>} previewed The climb as it would start now.
 * @param {(terms: Values) => void} [reuse] Given the rest of the design that a copied obstacle was saved with.
 */
export async function obstaclePicker(api, system, draft, previewed, reuse) {
  const name = drafted(`${draft}.name`, group("", [NAME], { name: "The wall" }));
  const editor = drafted(draft, await obstacleEditor(system));
  const [shelf, said] = [h("div"), h("small", { role: "status" })];
  /** @type {(Schemas["Obstacle"] & { label: string })[]} */
  let saved = [];

  async function load() {
    saved = (await allLabelled(api, "obstacles")).filter((each) => each[system]).reverse();
    const options = [["", "Choose one to copy"], ...saved.map((each) => [each.id, each.label])];
    const which = group("", [choice("obstacle_id", "Saved obstacles", options)]);
    which.onEdit("obstacle_id", () => {
      const chosen = saved.find(({ id }) => id === which.read().obstacle_id);
      if (!chosen) return;
      name.write(chosen);
      editor.write(chosen[system] ?? {});
      for (const part of [name, editor]) edited(part.node);
      const terms = recall(`terms.${chosen.id}`, null);
      if (terms) reuse?.(terms);
    });
    shelf.hidden = !saved.length;
    fill(shelf, which.node);
  }

  /** @param {Values} figures @returns {Promise<Schemas["Obstacle"] | undefined>} */
  function store(figures) {
    const add = () => api.post("obstacles", { ...name.read(), [system]: filledIn(figures) });
    const namesake = saved.find((each) => each.name.toLowerCase() === String(name.read().name).toLowerCase());
    if (!namesake) return add();
    const question = h("p", {}, "Replace it with this one, or keep both? Climbs that have started keep their copy.");
    const Replace = () => api.patch(`obstacles/${namesake.id}`, { [system]: figures });
    return ask(`${namesake.name} is already saved`, [question], { "Keep both": add, Replace });
  }

  /** An obstacle holds a design's scale and modifier. It has no place for the rest, which this browser keeps. */
  async function save() {
    const preview = reuse && (await previewed().catch(() => undefined));
    /** @type {Values} */
    const { scale, extra_modifier } = preview?.obstacle ?? {};
    const stored = await store({ ...editor.read(), ...(preview && { scale, extra_modifier }) });
    if (!stored) return;
    remember(`terms.${stored.id}`, preview ? preview.defaults : null);
    await load();
    said.textContent = preview?.design ? "Saved, with its design." : "Saved.";
  }

  await load();
  const saving = h("div", { class: "row" }, button("Save for later", save, { class: "quiet" }), said);
  const node = panel("The obstacle", shelf, name.node, editor.node, saving);
  node.addEventListener("input", () => fill(said));
  return { node, read: () => ({ name: name.read().name, obstacle: filledIn(editor.read()) }) };
}
