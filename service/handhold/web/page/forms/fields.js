/** The fields of both games' values. Their limits and effects are the service's business. */

import { SWITCHES, TACTICS, TERMS, VARIANTS } from "../core/glossary.js";
import { spoken } from "../core/words.js";

/** @import { System, Values } from "../core/types.js" */
/** @import { Field } from "./group.js" */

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
export const tick = (name, label, hint) => known({ name, label, kind: "checkbox", hint });

/** @param {string} name @param {string} label @param {(string | string[])[]} options @param {Field["hint"]} [hint] */
export function choice(name, label, options, hint) {
  /** @type {[string, string][]} */
  const kind = options.map((each) => (typeof each === "string" ? [each, spoken(each)] : [each[0], each[1]]));
  return known({ name, label, kind, hint });
}

/** @param {string} name One of the glossary's switches. */
export const switchFor = (name) => tick(name, ...SWITCHES[name]);

/** @param {string[]} tactics */
export const tactic = (...tactics) => choice("tactic", "Obstacle's tactic", tactics, TACTICS);

const LOADS = ["None", "Light", "Medium", "Heavy", "Extra-heavy"].map((label, level) => [String(level), label]);

/** @type {Record<System, Field[]>} */
export const CLIMBER = {
  cp: [
    number("st", "ST"),
    number("dx", "DX", "10"),
    number("hp", "HP", "as ST"),
    number("climbing", "Climbing skill", "untrained"),
    choice("climbing_based_on", "Based on", [
      ["dx", "DX"],
      ["st", "ST"],
    ]),
    choice("encumbrance", "Encumbrance", LOADS),
    { ...text("thrust", "Thrust", "from ST"), wide: false },
    number("unarmed", "Unarmed skill", "none"),
    number("acrobatics", "Acrobatics", "none"),
    number("weight_lb", "Weight (lb)", "200"),
    number("luck", "Uses of Luck", "0"),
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

export const AIM = [number("chance", "Chance to get there (%)"), number("rounds", "Rounds")];
export const USUAL_AIM = { chance: 80, rounds: 12 };

/** The page asks for a percentage, where the API takes a fraction. @param {Values} typed */
export function aimOf({ chance, rounds }) {
  if (Number(chance) < 1 || Number(chance) > 99) throw new Error(`${AIM[0].label}: Must be from 1 to 99.`);
  return { chance: Number(chance) / 100, rounds: Number(rounds) };
}

export const NAME = text("name", "Name");
export const RESERVE = number("reserve", "Reserve", "1", TERMS.Reserve);
export const VARIANT = choice("variant", "Variant", Object.keys(VARIANTS), VARIANTS);
export const SEED = text("seed", "Seed", "none", "Makes the dice repeatable. Players who guess it can foresee them.");
export const GRIP = choice("grip", "Grip", ["both_hands", "one_hand", ["rope", "Holding a rope"]], {
  one_hand: "With one hand full, the climber earns fewer CP.",
  rope: "With a weight on a rope, the climber earns far fewer CP.",
});
export const SKILL_MODIFIER = number(
  "skill_modifier",
  "Skill modifier",
  "0",
  "Plus helps the climber, and minus hinders.",
);
export const DEADLINE = number("deadline", "Rounds to aim for", "60", "Odds and advice look this far ahead.");
