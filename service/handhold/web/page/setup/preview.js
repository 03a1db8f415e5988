/** The odds of the climb that is about to start. */

import { h } from "../core/dom.js";
import { forPeople } from "../core/errors.js";
import { chanceList, partyBars } from "../draw/charts.js";
import { working } from "../draw/dice.js";

/** @import { Schemas } from "../core/types.js" */

/** @param {Schemas["Preview"]} preview */
export function previewOf({ summary, system, results, warnings, design }) {
  const cautions = warnings.map(({ text }) => forPeople(text));
  const [headline, ...lines] = forPeople(summary).split("\n");
  /** @type {any[]} */
  const each = results;
  const chances = () => each.map(({ name, chance }) => /** @type {[string, number]} */ ([name, chance]));
  const nodes = [
    h("p", { class: design?.met === false ? "warning" : "headline" }, headline),
    system === "cp" ? partyBars(each) : chanceList(chances(), "helps"),
    cautions.length > 0 &&
      h("ul", { class: "warning", "aria-label": "Warnings" }, ...cautions.map((text) => h("li", {}, text))),
    working(lines.filter((line) => !cautions.includes(line))),
  ];
  return { headline, nodes };
}
