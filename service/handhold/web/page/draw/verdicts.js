/** Time, Gear and Skill, and what they come to. */

import { h } from "../core/dom.js";
import { term } from "../core/terms.js";
import { capital, spoken } from "../core/words.js";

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
      term(capital(name), "eyebrow"),
      h("strong", {}, capital(verdict)),
      h("ul", {}, ...factors.map((factor) => h("li", {}, factor.replace("armor", "armour")))),
    );
  });
  return h("div", { class: "verdicts" }, tiles);
}

/** The changes that would help: single ones or, where none is enough, sets of them. @param {Odds} odds */
export function helps({ improvements, combined }) {
  const changes = improvements.length ? improvements : combined;
  return changes.map(({ text, chance }) => /** @type {[string, number]} */ ([capital(text), chance]));
}

/** @param {Odds} odds */
export function need({ resolution, target }) {
  return { roll: `Roll ${target} or more`, automatic: "No roll needed", impossible: "Impossible" }[resolution];
}
