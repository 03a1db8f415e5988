/** The odds of the climb that is about to start. */

import { h } from "../core/dom.js";
import { chanceList, partyBars } from "../draw/charts.js";
import { working } from "../draw/dice.js";

const REPLACEABLE = { scale: "scale", extra_modifier: "help or hindrance", tactic: "tactic" };

/** Which of the GM's own figures a fair design replaces. @param {Values} typed @param {Values} used */
function overruled(typed, used) {
  return Object.entries(REPLACEABLE)
    .filter(([name]) => typed[name] && typed[name] !== used[name])
    .map(([name, label]) => `Your ${label} of ${typed[name]} becomes ${used[name]}, to make the climb fair.`);
}

/** @param {Schemas["Preview"]} preview @param {Values} typed The obstacle and its terms, as the GM gave them. */
export function previewOf({ summary, system, results, warnings, design, house_rules, obstacle, defaults }, typed) {
  const cautions = [...overruled(typed, { ...obstacle, ...defaults }), ...warnings.map(({ text }) => text)];
  const [headline, ...lines] = summary.split("\n");
  /** @type {any[]} */
  const each = results;
  const chances = () => each.map(({ name, chance }) => /** @type {[string, number]} */ ([name, chance]));
  const nodes = [
    h("p", { class: design?.met === false ? "warning" : "headline" }, headline),
    system === "tgs" && h("small", {}, "Each climber's chance at their first try"),
    system === "cp" ? partyBars(each) : chanceList(chances(), "helps"),
    cautions.length > 0 &&
      h("ul", { class: "warning", "aria-label": "Warnings" }, ...cautions.map((text) => h("li", {}, text))),
    house_rules && h("small", {}, house_rules),
    working(lines.filter((line) => !cautions.includes(line) && line !== house_rules)),
  ];
  return { headline, nodes };
}
