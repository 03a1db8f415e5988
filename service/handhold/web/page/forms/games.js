/** Edits a character's or an obstacle's figures for both games. Either game's can be added or taken away. */

import { fill, h } from "../core/dom.js";
import { GAMES, SYSTEMS } from "../core/words.js";
import { changesTo, filledIn, group } from "./group.js";

/** @import { Editor, System } from "../core/types.js" */

/** @param {System} system @param {boolean} had @param {Editor} editor */
function game(system, had, editor) {
  const label = `Has ${GAMES[system]} figures`;
  const has = group("", [{ name: "has", label, kind: "checkbox", wide: true }], { has: had });
  const [figures, changes] = [h("div", {}, had && editor.node), changesTo(editor)];
  has.onEdit("has", () => fill(figures, Boolean(has.read().has) && editor.node));

  function patch() {
    if (!has.read().has) return had ? null : undefined;
    return had ? changes() : filledIn(editor.read());
  }
  return { system, nodes: [has.node, figures], patch };
}

/** @param {Record<System, unknown>} record @param {Editor[]} editors In the order of `SYSTEMS`. */
export function bothGames(record, editors) {
  const games = SYSTEMS.map((system, index) => game(system, Boolean(record[system]), editors[index]));
  return {
    nodes: games.flatMap(({ nodes }) => nodes),
    patch: () => Object.fromEntries(games.map(({ system, patch }) => [system, patch()])),
  };
}
