// What the GM is asked before a climb.

import { checkboxRow, element, inputRow, selectRow } from "./elements.js";
import { listAll } from "./requests.js";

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
      threatFieldset(),
      ...conditionRows,
      element("output", { "aria-label": "The odds" }, "Working out the odds…"),
    ],
    read: (values) => ({
      system,
      ...(values.obstacleId
        ? { obstacle_id: values.obstacleId }
        : { ...filledIn({ name: values.name.trim() }), obstacle: surfaceOf(values) }),
      ...filledIn({ threat: values.threat.trim(), deadline: values.deadline, pursuit: values.pursuit }),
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
 * @param {Schemas["Preset"][]} presets
 * @returns {Setup}
 */
function gurpsSetup(presets) {
  const surfaces = presets.map(({ preset, name }) => [preset, name]);
  const chances = [50, 70, 85, 95].map((percent) => [`${percent / 100}`, `Yes, ${percent}% for the best climber`]);
  const fairness = [["", "No, play it as it is"], ["usual", "Yes"], ...chances];
  return {
    surfaceRows: [
      selectRow("Surface", "preset", surfaces, "stone_wall"),
      inputRow("Height in feet", { type: "number", name: "height_ft", value: 40, min: 1 }),
      checkboxRow("Going down", "descending"),
    ],
    conditionRows: [
      selectRow("Make it fair", "fair", fairness, "", "Handhold changes the difficulty to fit, and sets a deadline."),
      checkboxRow("They have no rope", "noRope", false, "Nobody can fix a line, or haul or lower a comrade."),
      checkboxRow("They may not use Luck", "noLuck"),
      checkboxRow("On safety lines", "safety_line", false, "They are belayed from the start, which holds most falls."),
      checkboxRow("Roped together", "roped", false, "A comrade can try to catch a fall by the rope."),
      checkboxRow("In combat", "combat", false, "Rounds last seconds, steps are short, and the climb is much harder."),
    ],
    surfaceOf: ({ preset, height_ft, descending }) => ({ preset, height_ft, ...filledIn({ descending }) }),
    conditionsOf: ({ fair, noRope, noLuck, safety_line, roped, combat }) => ({
      ...(fair && { fair: fair === "usual" ? {} : { chance: Number(fair) } }),
      ...(noRope && { has_rope: false }),
      ...(noLuck && { uses_luck: false }),
      ...filledIn({ safety_line, roped, combat }),
    }),
  };
}

/** @returns {Setup} */
function cairnSetup() {
  const normalOr = (/** @type {string[]} */ values) => [["", "normal"], ...values.map((value) => [value, value])];
  const hurry = Object.entries({ "": "If there is a deadline", yes: "Yes", no: "No" });
  return {
    surfaceRows: [
      selectRow("Surface", "surface", normalOr(["easy", "hard"])),
      selectRow("Light", "light", normalOr(["daylight", "dark"])),
    ],
    conditionRows: [
      selectRow("Hurried", "hurried", hurry),
      checkboxRow("The rope does not hold", "ropeFails", false, "Even a tethered climber can fall."),
    ],
    surfaceOf: ({ surface, light }) => filledIn({ surface, light }),
    conditionsOf: ({ hurried, ropeFails }) => ({
      ...(hurried && { hurried: hurried === "yes" }),
      ...(ropeFails && { rope_holds: false }),
    }),
  };
}

function threatFieldset() {
  const deadline = { type: "number", name: "deadline", min: 1 };
  const pursuit = { type: "number", name: "pursuit", min: 0 };
  return element(
    "fieldset",
    {},
    element("legend", {}, "Is something coming?"),
    inputRow("Threat", { type: "text", name: "threat", maxlength: 100 }, "Such as the guards, or the tide."),
    inputRow("Rounds until it comes", deadline),
    inputRow("Rounds it takes to climb", pursuit, "Leave this empty if it reaches everyone at once."),
  );
}

/**
 * What the GM left empty or unticked is left to the service, and to a saved obstacle's own terms.
 * @param {Record<string, unknown>} values
 */
const filledIn = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value || value === 0));
