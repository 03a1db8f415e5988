/** Time, Gear and Skill, and what they come to. */

import { h } from "../core/dom.js";
import { capital, spoken } from "../core/words.js";

/** @import { Schemas } from "../core/types.js" */
/** @typedef {Schemas["ClimberOdds"]} Odds */

/** @param {Odds} odds */
export function verdicts({ elements: { time, gear, skill } }) {
  const tiles = Object.entries({ time, gear, skill }).map(([name, { verdict, advantages, disadvantages }]) => {
    const factors = [
      ...advantages.map((code) => `+ ${spoken(code)}`),
      ...disadvantages.map((code) => `− ${spoken(code)}`),
    ];
    return h(
      "div",
      { class: `verdict ${verdict}`, role: "group", "aria-label": capital(name) },
      h("span", { class: "eyebrow" }, capital(name)),
      h("strong", {}, capital(verdict)),
      h("ul", {}, ...factors.map((factor) => h("li", {}, factor.replace("armor", "armour")))),
    );
  });
  return h("div", { class: "verdicts" }, tiles);
}

/** @param {Odds} odds */
export function need({ resolution, target }) {
  return { roll: `Roll ${target} or more`, automatic: "No roll needed", impossible: "Impossible" }[resolution];
}
