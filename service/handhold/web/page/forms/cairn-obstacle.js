/** Edits a Cairn obstacle, with a table of consequences if it has its own. */

import { h } from "../core/dom.js";
import { choice, number, text, tick } from "./fields.js";
import { filledIn, group } from "./group.js";
import { rows } from "./rows.js";

const CONDITIONS = [
  choice("surface", "Surface", [["", "Normal"], "easy", "hard"]),
  choice("light", "Light", [["", "Lantern or torch"], "daylight", ["dark", "Dark or moonlit"]]),
  number("severity", "Severity", "0", "Plus makes a failure worse, as over an abyss."),
];
const ROW = [
  text("text", "What happens"),
  { ...text("code", "Short name"), wide: false },
  { ...text("dice", "Damage dice", "none"), wide: false },
  number("fatigue", "Fatigue", "usual"),
  tick("ends_climb", "Ends the climb"),
];

/** @param {Values} values @returns {Suggesting} */
export function cairnObstacle(values) {
  const conditions = group("", CONDITIONS);
  const table = rows("Consequence", 0, (row) => group("", ROW, row));
  const hint = h("small", {}, "List them from the mildest to the worst. With none, Handhold's own table is used.");
  const own = h(
    "details",
    { class: "fold" },
    h("summary", {}, "Your own consequences"),
    h("div", { class: "stack tight" }, hint, table.node),
  );

  /** @param {Values} given */
  function write(given) {
    conditions.write(given);
    table.write(Array.isArray(given.consequences) ? given.consequences : []);
    own.open = table.read().length > 0;
  }

  write(values);
  return {
    node: h("div", { class: "stack" }, conditions.node, own),
    read: () => ({ ...conditions.read(), consequences: table.read().length ? table.read().map(filledIn) : null }),
    write,
    suggest: conditions.suggest,
  };
}
