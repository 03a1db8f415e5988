/** What the service suggests next and why, and the choices that concern the whole climb. */

import { buttonRow } from "../../core/button.js";
import { h, say } from "../../core/dom.js";
import { addressOf, setupAddress } from "../../core/seats.js";
import { moreControl } from "./more.js";
import { controlFor, isPlain } from "./take.js";

/** @import { Choice } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

/** @param {Table} table */
export function nextBar(table) {
  const [next, plain, tools] = ["next", "forward", "tools"].map(buttonRow);
  const why = h("p", { class: "why", role: "status" });
  const onward = h(
    "a",
    { class: "button primary" },
    table.isGm ? "Start the party's next climb" : "See the other climbs",
  );
  const reasons = h("div", { class: "now" }, why, tools.node);
  const node = h("section", { class: "panel whats-next", "aria-label": "What next" }, next.node, onward, reasons);
  node.append(plain.node);

  /** What is suggested for a player's own climber is stressed on their card instead. @param {Choice | undefined} choice */
  function nextControl(choice) {
    const id = choice?.character_id;
    if (!choice || (id && (table.own?.includes(id) || table.isLeftToOthers(id)))) return undefined;
    const label = `Next: ${table.titleOf(choice).replace(" · ", "\n")}`;
    return { ...controlFor(table, choice), id: "next", label, look: "primary" };
  }

  function show() {
    const [{ id, system, status }, { suggested, summary }] = [table.follow.climb(), table.follow.menu()];
    next.show([nextControl(table.suggestion())]);
    say(why, suggested?.why ?? summary.split("\n").at(-1) ?? "");
    onward.hidden = status !== "ended" || suggested !== null;
    onward.href = table.isGm ? `${setupAddress(table.seat, system)}&after=${id}` : addressOf(table.seat);

    const choices = table.choicesOf(null);
    const undo = choices.find(({ action }) => action === "undo");
    const inSight = choices.filter((choice) => choice !== undo && !table.own && isPlain(choice));
    const rest = choices.filter((choice) => choice !== undo && !inSight.includes(choice));
    plain.show(inSight.map((choice) => controlFor(table, choice)));
    tools.show([undo && { ...controlFor(table, undo), look: "quiet" }, moreControl(table, "The whole climb", rest)]);
  }

  return { node, show };
}
