/** Takes a player on to the party's next climb, once their own part in this one is over. */

import { addressOf } from "../../core/seats.js";
import { watch } from "../../core/watch.js";

const OVER = ["finished", "fallen", "withdrawn"];

/**
 * Gives a function to call whenever the climb has changed.
 * @param {Table} table @param {AbortSignal} leaving @param {() => void} draw
 */
export function sequelWatcher(table, leaving, draw) {
  let [isWatching, mayLeave] = [false, false];
  /** @param {Climber} climber */
  const isOwn = ({ character_id }) => !table.own?.length || table.own.includes(character_id);

  /** @param {{ items: Climb[] }} newestFirst */
  function consider({ items }) {
    const { created_at } = table.follow.climb();
    table.sequel = items.find((each) => each.created_at > created_at && each.climbers.some(isOwn));
    // Someone who has come back to read an old climb is only offered the way on.
    if (table.sequel && mayLeave) location.hash = addressOf(table.seat, table.sequel.id);
    mayLeave ||= !table.sequel;
    draw();
  }

  return () => {
    if (table.isGm || isWatching) return;
    isWatching = table.follow.climb().climbers.every((each) => !isOwn(each) || OVER.includes(each.status));
    if (isWatching) watch(table.api, "climbs?status=active", leaving, consider, () => {});
    else mayLeave = true;
  };
}
