/** The fields of both systems' values. Their limits and meanings are the service's to check. */

import { anyone } from "./api.js";
import { spoken } from "./words.js";

/** @import { Field } from "./form.js" */
/** @import { Schemas, System } from "./types.js" */

/** @param {string} name @param {string} label @param {string} [blank] @returns {Field} Required unless `blank`. */
export const number = (name, label, blank) => ({ name, label, kind: "number", blank, required: !blank });

/** @param {string} name @param {string} label @param {string} [blank] @returns {Field} Required unless `blank`. */
export const text = (name, label, blank) => ({ name, label, kind: "text", blank, required: !blank, wide: true });

/** @param {string} name @param {string} label @returns {Field} */
export const tick = (name, label) => ({ name, label, kind: "checkbox" });

/** @param {string} name @param {string} label @param {(string | [string, string])[]} options @returns {Field} */
export function choice(name, label, ...options) {
  return { name, label, kind: options.map((each) => (typeof each === "string" ? [each, spoken(each)] : each)) };
}

/** @type {Record<System, Field[]>} */
export const CLIMBER = {
  cp: [
    number("st", "ST"),
    number("dx", "DX", "10"),
    number("hp", "HP", "as ST"),
    number("climbing", "Climbing", "default"),
    choice("climbing_based_on", "Based on", ["dx", "DX"], ["st", "ST"]),
    choice(
      "encumbrance",
      "Encumbrance",
      ["0", "None"],
      ["1", "Light"],
      ["2", "Medium"],
      ["3", "Heavy"],
      ["4", "Extra-heavy"],
    ),
    { ...text("thrust", "Thrust", "from ST"), wide: false },
    number("unarmed", "Unarmed skill", "none"),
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

export const TGS_OBSTACLE = [
  choice("surface", "Surface", "normal", "easy", "hard"),
  choice("light", "Light", "normal", "daylight", "dark"),
  number("severity", "Severity", "0"),
];

export async function cpObstacleFields() {
  /** @type {Schemas["PresetList"]} */
  const { items } = await anyone.get("cp/presets");
  /** @type {[string, string][]} */
  const presets = items.map(({ preset, name }) => [preset, name]);
  return [
    choice("preset", "Surface", ...presets, ["", "Custom"]),
    number("height_ft", "Height (ft)"),
    choice("ground", "Ground", "hard", "soft"),
    number("extra_modifier", "Gear or rain (±)", "0"),
    number("modifier", "Modifier", "preset"),
    number("step_ft", "Step (ft)", "preset"),
    choice("descending", "Direction", ["", "As preset"], ["false", "Up"], ["true", "Down"]),
  ];
}

export const GRIP = choice("grip", "Grip", "both_hands", "one_hand", "rope");
export const COMBAT = tick("combat", "Combat time");
export const TETHERED = tick("tethered", "Tethered to a rope");

/** @type {Record<System, Field[]>} */
export const CLIMB_DEFAULTS = {
  cp: [
    choice("tactic", "Obstacle's tactic", "inflict", "bank", "build", "strike"),
    tick("roped", "Roped together"),
    COMBAT,
  ],
  tgs: [choice("variant", "Variant", "standard", "simplified"), tick("hurried", "Hurried")],
};

/** @type {Record<System, Field[]>} */
export const OWN_DEFAULTS = {
  cp: [number("reserve", "Reserve", "1"), GRIP, number("skill_modifier", "Skill modifier", "0")],
  tgs: [TETHERED],
};

export const CP_STATE = [
  number("cp", "CP"),
  number("progress_ft", "Progress (ft)"),
  number("obstacle_cp", "Obstacle's pool"),
];
