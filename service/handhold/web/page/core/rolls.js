/** What each of the service's rolls is called at the table, and what it is for. */

import { spoken } from "./words.js";

/** @type {Record<string, [name: string, purpose: string]>} */
const ROLLS = {
  climb: ["Climbing", "The skill roll for this round."],
  cp: ["CP earned", "The climbing points that a success earns."],
  bonus_cp: ["Bonus CP", "The extra points for a critical success."],
  free_obstacle_cp: ["CP lost", "The extra points that a critical failure costs."],
  obstacle: ["Obstacle's skill", "The obstacle's own skill roll."],
  obstacle_cp: ["Obstacle's points", "The points that the obstacle scores."],
  strike: ["Obstacle's strike", "The obstacle spends its pool against the climber."],
  hold: ["Holding on", "The climber's side of the contest to hold on."],
  obstacle_hold: ["Obstacle's pull", "The obstacle's side of the contest to hold on."],
  catch: ["Catching", "The grab for a falling comrade."],
  luck: ["Luck", "One of the two further tries that Luck gives. The best of the three stands."],
  landing: ["Landing", "Catfall or Acrobatics, to soften the fall."],
  fall_damage: ["Damage", "The harm that the fall does."],
  check: ["Climbing die", "The one die that decides the climb."],
};

/** A second faller's rolls are numbered, as in `fall_damage_2`. @param {string} name */
const parse = (name) => /** @type {string[]} */ (name.match(/^(.*?)(?:_(\d+))?$/)).slice(1);

/** @param {string} name */
export function rollName(name) {
  const [kind, number] = parse(name);
  return `${ROLLS[kind]?.[0] ?? spoken(kind)}${number ? ` ${number}` : ""}`;
}

/** @param {string} name */
export const rollPurpose = (name) => ROLLS[parse(name)[0]]?.[1] ?? "";
