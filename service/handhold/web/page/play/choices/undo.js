/** Taking actions back, after saying which. */

import { ask } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { counted } from "../../core/words.js";
import { newsOf, stillStanding } from "../log/news.js";

/** @param {string} verb @param {ClimbEvent[]} events @param {() => unknown} work */
function askToUndo(verb, events, work) {
  const items = events.map(({ version, digest, result }) =>
    h("li", {}, h("b", {}, `${version}. `), newsOf(digest ?? result).join(" ")),
  );
  const list = h("ul", { class: "note stack tight" }, items.reverse());
  return ask(`Take back ${counted(events.length, "action")}?`, [list], { [verb]: work });
}

/** @param {Table} table @param {Choice} choice */
export async function undoLast(table, choice) {
  const [{ follow }, play] = [table, table.taker(choice)];
  // A press is drawn before the log has caught up with it.
  await follow.take(follow.menu());
  while (!stillStanding(follow.events).length && follow.hasEarlier()) await follow.earlier();
  return askToUndo("Take it back", stillStanding(follow.events).slice(-1), play);
}

/** Takes back an event and all that came after it. @param {Table} table @param {ClimbEvent} event */
export function undoFrom(table, event) {
  const events = stillStanding(table.follow.events).filter(({ version }) => version >= event.version);
  const body = { back_to: event.back_to ?? event.version - 1, expected_version: table.follow.climb().version };
  return askToUndo("Take back", events, () => table.api.post(`${table.path}/undo`, body));
}
