/** A result in brief, and which events still stand. */

import { isTold } from "../../../common/requests.js";

/** What a reader must not miss. Where dice were rolled, the other lines are their working. @param {Result} result */
export function newsOf({ summary, rolls = [], consequence, warnings = [] }) {
  const [headline, ...lines] = summary.split("\n");
  const marks = [consequence, ...warnings].flatMap((each) => each?.text ?? []);
  return [headline, ...lines.filter((line) => !rolls.length || marks.some((mark) => line.includes(mark)))];
}

/** Who was hurt or overtaken, in a few words each. @param {Table} table @param {Result} result */
export function harmsOf({ nameOf }, { wounds = [], effects = [] }) {
  const overtaken = effects.filter(({ code }) => code === "overtaken");
  return [
    ...wounds.map(({ character_id, damage }) => `${nameOf(character_id) ?? "A climber"}: ${damage} damage`),
    ...overtaken.map(({ character_id }) => `${nameOf(character_id) ?? "A climber"}: overtaken`),
  ];
}

/** The events that have not been taken back, without the undoing. @param {ClimbEvent[]} events */
export function stillStanding(events) {
  /** @type {ClimbEvent[]} */
  const kept = [];
  for (const event of events.filter(isTold)) {
    if (event.undoes === null) kept.push(event);
    else while (kept.length && kept[kept.length - 1].version >= event.undoes) kept.pop();
  }
  return kept;
}
