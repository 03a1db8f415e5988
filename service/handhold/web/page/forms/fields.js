/** The fields of both games' values. Their limits, effects and defaults are the service's business. */

import { SWITCHES, TACTICS, TERMS, VARIANTS } from "../core/glossary.js";
import { spoken } from "../core/words.js";

/** The label of each field by its name, for errors. @type {Map<string, string>} */
export const LABELS = new Map();

/** @param {Field} field */
function known(field) {
  LABELS.set(field.name, field.label);
  return field;
}

/**
 * @param {string} name @param {string} label @param {string} [blank] It is required without this.
 * @param {string} [hint]
 */
export const number = (name, label, blank, hint) =>
  known({ name, label, kind: "number", blank, hint, required: !blank });

/**
 * @param {string} name @param {string} label @param {string} [blank] It is required without this.
 * @param {string} [hint]
 */
export const text = (name, label, blank, hint) =>
  known({ name, label, kind: "text", blank, hint, required: !blank, wide: true });

/** @param {string} name @param {string} label @param {string} [hint] */
export const tick = (name, label, hint) => known({ name, label, kind: "checkbox", hint, optional: true });

/** @param {string} name @param {string} label @param {(string | string[])[]} options @param {Field["hint"]} [hint] */
export function choice(name, label, options, hint) {
  /** @type {[string, string][]} */
  const kind = options.map((each) => (typeof each === "string" ? [each, spoken(each)] : [each[0], each[1]]));
  return known({ name, label, kind, hint });
}

/** @param {string} name One of the glossary's switches. */
export const switchFor = (name) => tick(name, ...SWITCHES[name]);

const YES_OR_NO = Object.entries({ "": "As usual", true: "Yes", false: "No" });

/** For a switch in a form that has no preview to show its default. @param {string} name */
export const yesOrNo = (name) => choice(name, SWITCHES[name][0], YES_OR_NO, SWITCHES[name][1]);

/** @param {string} usual What leaving it means. @param {string[]} tactics */
export const tactic = (usual, ...tactics) => choice("tactic", "Obstacle's tactic", [["", usual], ...tactics], TACTICS);

const LOADS = ["None", "Light", "Medium", "Heavy", "Extra-heavy"].map((label, level) => [String(level || ""), label]);

/** @type {Record<System, Field[]>} */
export const CLIMBER = {
  cp: [
    number("st", "ST"),
    number("dx", "DX", "optional"),
    number("hp", "HP", "as ST"),
    number("climbing", "Climbing skill", "untrained"),
    choice("climbing_based_on", "Based on", [
      ["", "DX"],
      ["st", "ST"],
    ]),
    choice("encumbrance", "Encumbrance", LOADS),
    { ...text("thrust", "Thrust", "from ST"), wide: false },
    number("unarmed", "Unarmed skill", "none"),
    number("acrobatics", "Acrobatics", "none"),
    number("weight_lb", "With gear (lb)", "200"),
    number("basic_lift", "Basic Lift (lb)", "from ST"),
    number("luck", "Uses of Luck", "0"),
    number("injury", "HP already lost", "0"),
    tick("tired", "Under a third of their FP"),
    tick("catfall", "Catfall"),
  ],
  tgs: [
    number("strength", "STR"),
    number("dexterity", "DEX"),
    number("empty_slots", "Empty slots", "5"),
    tick("climbing_gear", "Climbing gear"),
    tick("skilled", "Skill or background"),
    tick("heavy_armor", "Heavy armour"),
    tick("carries_rope", "Carries a rope"),
  ],
};

/** @type {Field[]} */
export const AIM = [
  { ...number("chance", "Chance to get there (%)", "usual"), range: [1, 99] },
  number("rounds", "Within how many rounds", "usual"),
];

/** The page asks for a percentage, where the API takes a fraction. @param {Values} typed */
export const aimOf = (typed) => ({ ...typed, chance: typed.chance && Number(typed.chance) / 100 });

/** @param {Values} aim */
export const aimAsTyped = (aim) => ({ ...aim, chance: aim.chance && Math.round(Number(aim.chance) * 1000) / 10 });

export const NAME = text("name", "Name");
export const RESERVE = number("reserve", "Reserve", "1", TERMS.Reserve);
export const VARIANT = choice("variant", "Variant", [["", "As usual"], ...Object.keys(VARIANTS)], VARIANTS);
export const SEED = text("seed", "Seed", "none", "Makes the dice repeatable. Players who guess it can foresee them.");
export const GRIP = choice("grip", "Grip", [["", "Both hands"], "one_hand", ["rope", "Holding a rope"]], {
  one_hand: "With one hand full, the climber earns fewer CP.",
  rope: "With a weight on a rope, the climber earns far fewer CP.",
});
export const SKILL_MODIFIER = number(
  "skill_modifier",
  "Skill modifier",
  "0",
  "Plus helps the climber, and minus hinders.",
);
