// Wounds, from the climb to the actor. They follow each climber's total, which already allows for undo and Luck.

import { changeAnchor, checkMayKeep, keptClimb, tokenOf } from "./climbs.js";
import { Problem, warn } from "./problems.js";

let isApplying = false;

const sum = (/** @type {number[]} */ wounds) => wounds.reduce((total, each) => total + each, 0);

/** @type {(anchor: Anchor, climb: Climb) => Anchor} */
export function withWounds(anchor, climb) {
  const damage = climb.climbers.find((each) => each.character_id === anchor.characterId)?.damage ?? anchor.damage;
  const gained = damage - anchor.damage;
  // Armour counts against each wound, so they are not added up.
  if (gained > 0) return { ...anchor, damage, unapplied: [...anchor.unapplied, gained] };
  // What is taken back comes off the latest wounds first.
  const left = sum(anchor.unapplied) + gained;
  const token = tokenOf(anchor);
  if (left < 0 && token) warn(`${token.name} now has ${-left} less damage than was applied. Check the actor's sheet.`);
  const cut = anchor.unapplied.map((wound, place, all) => Math.min(wound, left - sum(all.slice(0, place))));
  return { ...anchor, damage, unapplied: cut.filter((wound) => wound > 0) };
}

/** @type {(climbId: string, characterId: string, wound: number) => Promise<void>} */
export async function applyDamage(climbId, characterId, wound) {
  checkMayKeep();
  // The GURPS system can show only one such dialog.
  if (isApplying) throw new Problem("Finish with the damage that is being applied first.");
  const anchor = keptClimb(climbId).anchors.find((each) => each.characterId === characterId);
  if (!anchor?.unapplied.includes(wound)) return;
  const actor = tokenOf(anchor)?.actor;
  if (!actor) throw new Problem("That climber's token has been deleted.");
  isApplying = true;
  try {
    if (!(await (game.system.id === "gurps" ? woundInGurps : woundInCairn)(actor, wound))) return;
    await changeAnchor(climbId, characterId, ({ unapplied }) => ({
      unapplied: unapplied.filter((_, place) => place !== unapplied.indexOf(wound)),
    }));
  } finally {
    isApplying = false;
  }
}

/**
 * The system's dialog takes off armour, and tells nobody whether it was used. So the sign is that HP have changed.
 * @type {(actor: any, damage: number) => Promise<boolean>}
 */
async function woundInGurps(actor, damage) {
  const before = actor.system.HP.value;
  const closed = new Promise((resolve) => Hooks.once("closeApplyDamageDialog", resolve));
  actor.handleDamageDrop({ damage, damageType: "cr", armorDivisor: 1 });
  await closed;
  return actor.system.HP.value !== before;
}

/**
 * A climb's damage is to STR. The system's own flow is for attacks, and would take it off armour and HP instead.
 * @type {(actor: any, damage: number) => Promise<boolean>}
 */
async function woundInCairn(actor, damage) {
  const stored = actor.toObject().system.abilities.STR.value;
  return Boolean(await actor.update({ "system.abilities.STR.value": Math.max(0, stored - damage) })) || stored <= 0;
}
