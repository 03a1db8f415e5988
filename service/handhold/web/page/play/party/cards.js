/** A card for each climber, with how they stand and what they may do. A player's own come first. */

import { buttonRow } from "../../core/button.js";
import { h, refill, say } from "../../core/dom.js";
import { capital, counted, dotted, duration } from "../../core/words.js";
import { gauge } from "../../draw/gauge.js";
import { moreControl } from "../choices/more.js";
import { controlFor } from "../choices/take.js";
import { showOdds } from "./odds.js";

/** @param {Table} table */
function card(table) {
  const [title, badge, clock, standing] = [h("h2"), h("span"), h("small"), h("span")];
  const [points, tools, moves, paces] = [gauge(), ...["tools", "moves row", "paces row"].map(buttonRow)];
  const header = h("header", { class: "row unbroken" }, title, tools.node);
  const node = h(
    "article",
    {},
    header,
    points.node,
    h("p", { class: "standing fine" }, badge, standing, " ", clock),
    moves.node,
    paces.node,
  );

  /** @param {Climber} climber @param {number} place In the party. */
  function show(climber, place) {
    const { character_id: id, name, status, state, rounds, seconds, down, health_left } = climber;
    const overtaken = climber.overtaken && status !== "finished";
    const told = table.follow.menu().climbers.find(({ character_id }) => character_id === id);
    const [choices, suggestion] = [table.choicesOf(id), table.suggestion()];
    node.className = `panel card is-${status}`;
    node.style.setProperty("--place", String(place));
    node.classList.toggle("is-next", suggestion?.character_id === id);
    node.classList.toggle("is-own", Boolean(table.own?.includes(id)));
    node.ariaLabel = title.title = name;
    say(title, name);
    say(badge, capital(dotted(status !== "climbing" && status, down && "down", overtaken && "overtaken")));
    badge.className = `status is-${down || overtaken ? "harmed" : status}`;
    say(clock, state ? dotted(rounds && counted(rounds, "round"), duration(seconds)) : "");
    say(standing, told?.standing ?? "");
    points.node.hidden = !state || !["climbing", "held"].includes(status);
    points.show(climber);

    /** @param {Choice} choice */
    const isStressed = (choice) => table.own?.includes(id) && choice === suggestion;
    /** @param {Choice} choice */
    const control = (choice) => ({ ...controlFor(table, choice), look: isStressed(choice) ? "primary" : "" });
    const inSight = table.isLeftToOthers(id) ? [] : choices.filter((choice) => choice.primary || isStressed(choice));
    moves.show(inSight.filter(({ pace }) => !pace).map(control));
    paces.show(inSight.filter(({ pace }) => pace).map(control));
    const rest = choices.filter((choice) => !inSight.includes(choice));
    const left = `${health_left} ${state ? "HP" : "STR"} left`;
    const wounds = choices.find(({ action, inputs }) => action === "adjustments" && inputs?.properties.damage);
    tools.show([
      wounds && { ...controlFor(table, wounds), label: left, look: "quiet" },
      told?.odds && { label: "Odds", work: () => showOdds(table, climber), look: "quiet" },
      moreControl(table, name, rest),
    ]);
  }

  return { node, show };
}

/** @param {Table} table */
export function cards(table) {
  const node = h("section", { class: "party stack tight", "aria-label": "The party" });
  /** @type {Map<string, ReturnType<typeof card>>} */
  const made = new Map();

  function show() {
    const drawn = table.follow.climb().climbers.map((climber, place) => {
      const one = made.get(climber.character_id) ?? card(table);
      made.set(climber.character_id, one);
      one.show(climber, place);
      return one.node;
    });
    drawn.sort((a, b) => Number(b.matches(".is-own")) - Number(a.matches(".is-own")));
    const isInOrder = drawn.length === node.children.length && drawn.every((each, at) => each === node.children[at]);
    if (!isInOrder) refill(node, drawn);
  }

  return { node, show };
}
