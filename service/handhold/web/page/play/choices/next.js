/** What the service suggests next and why, and the choices that concern the whole climb. */

import { buttonRow } from "../../core/button.js";
import { h, say } from "../../core/dom.js";
import { addressOf, setupAddress } from "../../core/seats.js";
import { moreControl } from "./more.js";
import { controlFor } from "./take.js";

/** @param {Table} table */
export function nextBar(table) {
  const [next, plain, tools] = ["next", "moves row", "tools"].map(buttonRow);
  const why = h("p", { class: "why fine", role: "status" });
  const advice = h("p", { class: "note" });
  const onward = h("a", { class: "button primary" });
  const reasons = h("div", { class: "row unbroken" }, why, tools.node);
  const node = h("section", { class: "panel whats-next", "aria-label": "What next" }, next.node, onward, reasons);
  node.append(advice, plain.node);

  /** What is suggested for a player's own climber is stressed on their card instead. @param {Choice | undefined} choice */
  function nextControl(choice) {
    const id = choice?.character_id;
    if (!choice || (id && (table.own?.includes(id) || table.isLeftToOthers(id)))) return undefined;
    // Next plays a choice as it stands.
    const { label, work } = controlFor(table, { ...choice, inputs: null });
    return { id: "next", label: `Next: ${choice.prefix}${label.replace(":\n", "\n")}`, work, look: "primary" };
  }

  function show() {
    const [{ id, system, status }, { suggested, why_none, hints }] = [table.follow.climb(), table.follow.menu()];
    next.show([nextControl(table.suggestion())]);
    say(why, suggested?.why ?? why_none ?? "");
    say(advice, hints.join(" "));
    advice.hidden = !hints.length;
    onward.hidden = !table.sequel && (status !== "ended" || suggested !== null);
    onward.href = table.isGm
      ? `${setupAddress(table.seat, system)}&after=${id}`
      : addressOf(table.seat, table.sequel?.id);
    const elsewhere = table.sequel ? `Go on to ${table.sequel.name}` : "See the other climbs";
    say(onward, table.isGm ? "Start the party's next climb" : elsewhere);

    const choices = table.choicesOf(null);
    const undo = choices.find(({ action }) => action === "undo");
    const inSight = choices.filter((each) => !table.own && each.primary && ![undo, table.suggestion()].includes(each));
    const rest = choices.filter((choice) => choice !== undo && !inSight.includes(choice));
    plain.show(inSight.map((choice) => controlFor(table, choice)));
    tools.show([undo && { ...controlFor(table, undo), look: "quiet" }, moreControl(table, "The whole climb", rest)]);
  }

  return { node, show };
}
