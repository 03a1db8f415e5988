// What the GM is asked before a climb.

import { checkboxRow, element, inputRow, numberRow, selectRow } from "./elements.js";
import { listAll } from "./lists.js";

/** @import { Form, Preset, System } from "./types.js" */

/**
 * @param {System} system
 * @param {(path: string) => Promise<any>} get
 * @returns {Promise<Form>} It reads as a request to start a climb, without the party.
 */
export async function setupForm(system, get) {
  const { surfaceRows, conditionRows, surfaceOf, conditionsOf } =
    system === "cp" ? gurpsSetup(await listAll(get, "cp/presets")) : cairnSetup();
  const saved = (await listAll(get, "obstacles")).filter((each) => each[system]).map(({ id, name }) => [id, name]);
  const name = inputRow("Name", { type: "text", name: "name", maxlength: 100 });
  return {
    title: "Start a climb",
    ok: "Start",
    rows: [
      selectRow("Obstacle", "obstacleId", [["", "A new one, as below"], ...saved]),
      element("fieldset", { class: "handhold-new" }, element("legend", {}, "New obstacle"), name, ...surfaceRows),
      ...conditionRows,
      element("output", { "aria-label": "The odds" }, "Working out the odds…"),
    ],
    read: (values) => ({
      system,
      ...(values.obstacleId
        ? { obstacle_id: values.obstacleId }
        : { name: values.name.trim() || null, obstacle: surfaceOf(values) }),
      ...conditionsOf(values),
    }),
  };
}

/**
 * @typedef {object} Setup The part of the form that depends on the game.
 * @property {HTMLElement[]} surfaceRows
 * @property {HTMLElement[]} conditionRows
 * @property {Form["read"]} surfaceOf
 * @property {Form["read"]} conditionsOf
 */

/**
 * @param {Preset[]} presets
 * @returns {Setup}
 */
function gurpsSetup(presets) {
  const surfaces = presets.map(({ preset, name }) => [preset, name]);
  const chances = [50, 70, 85, 95].map((percent) => [`${percent / 100}`, `${percent}% for the best climber`]);
  const fairHint = "Handhold changes the step length and the difficulty to fit. Left as they are, most climbs fail.";
  return {
    surfaceRows: [
      selectRow("Surface", "preset", surfaces, "stone_wall"),
      numberRow("Height in feet", "height_ft", 40),
      checkboxRow("Going down", "descending"),
    ],
    conditionRows: [
      selectRow("Make it fair", "chance", [...chances, ["", "No, play it as it is"]], "0.7", fairHint),
      numberRow("Fair within how many rounds", "rounds", 12),
      checkboxRow("They carry a rope", "has_rope", true, "They can fix a line, and haul or lower each other."),
      checkboxRow("They may use Luck", "uses_luck", true, "A climber who has it can roll a bad roll again."),
      checkboxRow("On safety lines", "safety_line", false, "They are belayed from the start, which holds most falls."),
      checkboxRow("Roped together", "roped", false, "A comrade can try to catch a fall by the rope."),
      checkboxRow("In combat", "combat", false, "Rounds last seconds, steps are short, and the climb is much harder."),
    ],
    // An unticked box leaves the direction to the preset.
    surfaceOf: ({ preset, height_ft, descending }) => ({ preset, height_ft, descending: descending || null }),
    conditionsOf: ({ chance, rounds, has_rope, uses_luck, safety_line, roped, combat }) => ({
      ...(chance && { fair: { chance: Number(chance), rounds, style: "tense" } }),
      ...{ has_rope, uses_luck, safety_line, roped, combat },
    }),
  };
}

/** @returns {Setup} */
function cairnSetup() {
  const choices = (/** @type {string[]} */ values) => values.map((value) => [value, value]);
  return {
    surfaceRows: [
      selectRow("Surface", "surface", choices(["normal", "easy", "hard"])),
      selectRow("Light", "light", choices(["normal", "daylight", "dark"])),
    ],
    conditionRows: [
      checkboxRow("Hurried", "hurried", false, "They are chased, or under attack."),
      checkboxRow(
        "The rope holds",
        "rope_holds",
        false,
        "Once a comrade has taken a rope up, it saves the others from a fall.",
      ),
    ],
    surfaceOf: ({ surface, light }) => ({ surface, light }),
    conditionsOf: ({ hurried, rope_holds }) => ({ hurried, rope_holds }),
  };
}
