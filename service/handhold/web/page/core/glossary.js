/** What the games' words mean, for a reader who has not met them. */

/** @type {Record<string, string>} */
export const TERMS = {
  CP: "Climbing points. A good round earns them, and each step of the climb costs some. A climber with none left must hold on, or fall.",
  Pool: "Points that the obstacle has saved up against this climber. When it strikes, they come off the climber's CP.",
  Reserve: "The CP that a climber keeps back instead of spending them on steps. A higher reserve is safer, and slower.",
  Scale: "Makes each step and each round this many times as long. Fewer steps make a climb much easier.",
  Time: "Can the climber last? Strength helps. Weakness and hurry hinder.",
  Gear: "Are things on the climber's side? Gear, a rope, an easy surface, daylight and a light pack help. Their opposites and heavy armour hinder.",
  Skill: "Does the climber know how? Dexterity and a fitting background help. Clumsiness hinders.",
};

/** @type {Record<string, string>} */
export const TACTICS = {
  inflict: "Each round, the obstacle's points come straight off the climber's CP. This is the harsher way.",
  bank: "The obstacle saves its points in a pool, and strikes with them once there are enough. This is gentler, with sudden scares.",
  build: "The obstacle only saves its points in a pool, until you change its tactic.",
  strike: "The obstacle spends its whole pool, and gets no new points.",
};

/** @type {Record<string, string>} */
export const VARIANTS = {
  standard: "Time, Gear and Skill are each yes, maybe or no. Together they set the roll.",
  simplified: "A maybe counts as a yes.",
};

/**
 * What each switch of a climb does, by its name in the API.
 * @type {Record<string, [label: string, meaning: string]>}
 */
export const SWITCHES = {
  has_rope: [
    "The party has a rope",
    "Whoever reaches a ledge or the top can let it down, for the rest to climb or be hauled.",
  ],
  roped: ["Roped together", "A comrade anywhere on the climb can try to catch someone who falls."],
  safety_line: ["On a safety line", "It stops a fall, unless the climbing roll was a critical failure."],
  combat: ["Combat time", "Rounds last seconds, steps are short and dear, and skill is lower."],
  advised: [
    "Handhold picks the reserve",
    "It takes the best chance of finishing in time, and the rope when that is better.",
  ],
  uses_luck: [
    "Climbers may use their Luck",
    "Someone who has Luck can roll a bad roll again, even one that made them fall.",
  ],
  hurried: ["Hurried", "This counts against Time."],
  tethered: ["Tethered to a rope", "This counts for Gear."],
  rope_holds: ["The rope holds", "A tethered climber who fails is set back, but does not fall."],
  hidden: ["Hidden from players", "They cannot see the climb until you reveal it."],
};
