/** Rolls as dice on the table, and a result as its headline, dice and working. */

import { h, svg } from "../core/dom.js";
import { rollName } from "../core/rolls.js";
import { spoken } from "../core/words.js";

/** Each face's pips, as cells of a 3 by 3 grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_DRAWN = 8;

/** @param {number} face @param {number} sides */
export function die(face, sides = 6) {
  const marks =
    sides === 6
      ? PIPS[face].map((cell) => svg("circle", { cx: 9 + (cell % 3) * 7, cy: 9 + Math.floor(cell / 3) * 7, r: 2.7 }))
      : svg("text", { x: 16, y: 21 }, face);
  const body = svg("rect", { x: 1, y: 1, width: 30, height: 30, rx: 7 });
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 32 32", role: "img", "aria-label": `Die showing ${face}` },
    body,
    marks,
  );
}

/** @param {Schemas["Roll"]} roll */
function thrown(roll) {
  const known = roll.count === 1 ? [roll.sum] : roll.faces;
  const faces =
    known && roll.count <= MOST_DRAWN
      ? known.map((face) => die(face, roll.sides))
      : h("span", { class: "sum" }, roll.sum);
  const against = roll.target === null ? ` on ${roll.dice}` : ` vs ${roll.target}`;
  return h(
    "li",
    { class: `roll by-${roll.by} ${roll.result ?? ""}` },
    h("span", { class: "eyebrow" }, rollName(roll.name)),
    h("span", { class: "faces row" }, faces),
    h(
      "span",
      { class: "score soft" },
      h("b", {}, roll.total),
      against,
      roll.result && h("i", {}, ` ${spoken(roll.result)}`),
    ),
  );
}

/** @param {string[]} lines */
export const working = (lines) => h("div", { class: "working soft fine" }, ...lines.map((line) => h("p", {}, line)));

/** A summary with no dice: its headline, and then its working. @param {string} summary */
export const narrated = (summary) => told({ summary });

/** @param {{ summary: string, rolls?: Schemas["Roll"][] }} result @param {string[]} news What matters besides the headline. */
export function told({ summary, rolls = [] }, news = []) {
  const [headline, ...lines] = summary.split("\n");
  return [
    h("p", { class: "headline" }, headline),
    ...news.map((line) => h("p", {}, line)),
    rolls.length > 0 && h("ul", { class: "rolls" }, rolls.map(thrown)),
    working(lines.filter((line) => !news.includes(line))),
  ];
}
