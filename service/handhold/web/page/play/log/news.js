/** An event in brief, and which events still stand. */

/** @import { ClimbEvent } from "../../core/types.js" */

/** What a reader must not miss. Where dice were rolled, the other lines are their working. @param {ClimbEvent} event */
export function newsOf({ result: { summary, rolls, falls, consequence, warnings = [] } }) {
  const [headline, ...lines] = summary.split("\n");
  const isHarmUntold = (falls.length > 0 || consequence?.damage) && !headline.includes("damage");
  const marks = [isHarmUntold && "damage", consequence?.text, ...warnings.map(({ text }) => text)];
  return [headline, ...lines.filter((line) => !rolls.length || marks.some((mark) => mark && line.includes(mark)))];
}

/** The events that have not been taken back, without the undoing. @param {ClimbEvent[]} events */
export function stillStanding(events) {
  /** @type {ClimbEvent[]} */
  const kept = [];
  for (const event of events) {
    if (event.undoes === null) kept.push(event);
    else while (kept.length && kept[kept.length - 1].version >= event.undoes) kept.pop();
  }
  return kept;
}
