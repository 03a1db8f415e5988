/** Taking actions back, after saying which. */

import { ask } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { counted } from "../../core/words.js";
import { newsOf, stillStanding } from "../log/news.js";

/** @import { Choice, ClimbEvent } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

const MOST_LISTED = 6;

/** @param {ClimbEvent[]} events */
function listOf(events) {
  const items = events
    .toReversed()
    .slice(0, MOST_LISTED)
    .map((event) => h("li", {}, h("b", {}, `${event.version}. `), newsOf(event.digest ?? event.result).join(" ")));
  const rest = events.length - items.length;
  return h("ul", { class: "note undoing" }, items, rest > 0 && h("li", {}, `And ${rest} more before those.`));
}

/** @param {Table} table @param {Choice} choice */
export async function undoLast(table, choice) {
  const [{ follow }, play] = [table, table.taker(choice)];
  // A press is drawn before the log has caught up with it.
  await follow.take(follow.menu());
  while (!stillStanding(follow.events).length && follow.hasEarlier()) await follow.earlier();
  return ask("Take this back?", [listOf(stillStanding(follow.events).slice(-1))], { "Take it back": play });
}

/** Takes back an event and all that came after it. @param {Table} table @param {ClimbEvent} event */
export function undoFrom(table, event) {
  const events = stillStanding(table.follow.events).filter(({ version }) => version >= event.version);
  const body = { back_to: event.back_to ?? event.version - 1, expected_version: table.follow.climb().version };
  return ask(`Take back ${counted(events.length, "action")}?`, [listOf(events)], {
    "Take back": () => table.api.post(`${table.path}/undo`, body),
  });
}
