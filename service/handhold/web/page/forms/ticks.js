/** Choosing some of a list of people. */

import { toldApart } from "../campaign/namesakes.js";
import { group } from "./group.js";

/** @template {Person} P @param {P[]} people @param {(person: P) => unknown} isTicked Whether they are at first. */
export function ticksFor(people, isTicked = () => false) {
  const ticks = group(
    "",
    toldApart(people).map(({ id, label }) => ({ name: id, label, kind: "checkbox" })),
    Object.fromEntries(people.map((person) => [person.id, isTicked(person)])),
  );
  return { ...ticks, chosen: () => people.filter(({ id }) => ticks.read()[id]) };
}

/** @param {{ character_id: string, name: string }[]} climbers @returns {Person[]} */
export const peopleOf = (climbers) => climbers.map(({ character_id, name }) => ({ id: character_id, name }));
