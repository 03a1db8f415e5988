/** Chances drawn against rounds or reserves, each with its numbers in a table. */

import { fill, h, svg } from "../core/dom.js";
import { capital, gurpsPercent, percent } from "../core/words.js";

/** @typedef {{ finished: number, fell: number, unfinished: number }} Ends */
/** @typedef {{ at: number, finished: number, fell: number }} Point */
/** @typedef {{ x: (at: number) => number, y: (chance: number) => number }} Scale */

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [240, 56, 12, 20, 42];
const MOST_ROWS = 120;
const ENDS = /** @type {const} */ (["finished", "fell"]);

/** Round numbers from 0 to `last`, about `most` of them at most. @param {number} last @param {number} most */
export function ticks(last, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / most)));
  const step = power * ([1, 2, 5].find((each) => last / (each * power) <= most) ?? 10);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

/** @param {Scale} scale @param {string} axis @param {number} first @param {number} last @param {number} width */
function axes({ x, y }, axis, first, last, width) {
  const marked = ticks(last, width / 40).filter((at) => at >= first);
  return [
    ...[0, 0.25, 0.5, 0.75, 1].flatMap((chance) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(chance)}H${width - RIGHT}` }),
      svg("text", { x: LEFT - 7, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ]),
    ...marked.map((at) => svg("text", { x: x(at), y: y(0) + 17, "text-anchor": "middle" }, at)),
    svg("text", { class: "axis", x: (LEFT + width - RIGHT) / 2, y: HEIGHT - 5 }, axis),
    svg("text", { class: "axis", transform: `translate(11 ${y(0.5)}) rotate(-90)` }, "Chance"),
  ];
}

/** @param {string} axis @param {Point[]} points */
function numbers(axis, points) {
  const every = Math.ceil(points.length / MOST_ROWS);
  const rows = points
    .filter((point) => point.at % every === 0)
    .map(({ at, finished, fell }) =>
      h("tr", {}, h("th", { scope: "row" }, at), h("td", {}, gurpsPercent(finished)), h("td", {}, gurpsPercent(fell))),
    );
  const head = h("tr", {}, ...[axis, "Finished", "Fell"].map((title) => h("th", { scope: "col" }, title)));
  const table = h("table", {}, h("thead", {}, head), h("tbody", {}, rows));
  return h("details", { class: "soft fine" }, h("summary", {}, "As a table"), table);
}

/**
 * Drawn at the width that it is given, so that its text is the same size on a phone.
 * @param {string} title @param {string} axis @param {Point[]} points
 * @param {number} margin Room at each end of the axis, in its own units.
 * @param {(scale: Scale) => SVGElement[]} marks
 */
function chart(title, axis, points, margin, marks) {
  const [first, last] = [points[0].at, points[points.length - 1].at];
  const drawing = svg("svg", { height: HEIGHT, role: "img", "aria-label": title });
  const figure = h("figure", { class: "chart" }, h("figcaption", {}, title), drawing, numbers(axis, points));
  new ResizeObserver(([{ contentRect }]) => {
    const { width } = contentRect;
    if (width <= LEFT + RIGHT) return;
    /** @type {Scale} */
    const scale = {
      x: (at) => LEFT + ((at - first + margin) / (last - first + 2 * margin)) * (width - LEFT - RIGHT),
      y: (chance) => TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM),
    };
    fill(drawing, axes(scale, axis, first, last, width), marks(scale));
  }).observe(figure);
  return figure;
}

/** @param {Schemas["ByRound"][]} rounds */
export function byRound(rounds) {
  const points = [{ at: 0, finished: 0, fell: 0 }, ...rounds.map((each) => ({ ...each, at: each.round }))];
  return chart("Finished and fallen, by the end of each round", "Round", points, 0, ({ x, y }) =>
    ENDS.flatMap((end) => {
      const line = `M${points.map((point) => `${x(point.at)} ${y(point[end])}`).join("L")}`;
      const last = points[points.length - 1];
      // The upper line is named above and the lower below, if there is room, so that the names keep apart.
      const isUpper = (end === "finished") === last.finished >= last.fell;
      const shift = !isUpper && last[end] > 0.1 ? 16 : isUpper && last[end] < 0.2 ? -22 : -7;
      return [
        svg("path", { class: `area ${end}`, d: `${line}V${y(0)}Z` }),
        svg("path", { class: `line ${end}`, d: line }),
        svg("text", { class: `label ${end}`, x: x(last.at), y: y(last[end]) + shift }, capital(end)),
      ];
    }),
  );
}

/** @param {Schemas["Advice"]} advice @param {"inflict" | "bank"} tactic */
export function byReserve(advice, tactic) {
  const points = advice.options.filter((plan) => plan.tactic === tactic).map((plan) => ({ ...plan, at: plan.reserve }));
  const best = advice.best_reserve[tactic];
  return chart(`Under ${tactic}: best reserve ${best}`, "Reserve (CP)", points, 0.6, ({ x, y }) => {
    const width = (x(1) - x(0)) * 0.76;
    const bars = points.map(({ at, finished, fell }) => {
      /** @param {string} end @param {number} from @param {number} to */
      const bar = (end, from, to) =>
        svg("rect", { class: end, x: x(at) - width / 2, width, y: y(to), height: Math.max(0, y(from) - y(to)) });
      const tip = svg("title", {}, `Reserve ${at}: finishes ${gurpsPercent(finished)}, falls ${gurpsPercent(fell)}`);
      const parts = [bar("unfinished", 0, 1), bar("finished", 0, finished), bar("fell", 1 - fell, 1)];
      return svg("g", { class: at === best ? "bar best" : "bar" }, tip, parts);
    });
    return [...bars, svg("text", { class: "axis", x: x(best), y: TOP - 6 }, "best")];
  });
}

/** The three ends of a climb, which also serve as the charts' key. @param {Ends} odds */
export function ends(odds, hasClock = false) {
  const names = /** @type {const} */ ([
    ["finished", "Finishes"],
    ["fell", "Falls"],
    ["unfinished", hasClock ? "Too late" : "Still trying"],
  ]);
  const isStuck = !odds.finished && !odds.fell;
  /** @param {"finished" | "fell" | "unfinished"} end */
  const tile = (end) => (end === "unfinished" && isStuck ? percent(1) : gurpsPercent(odds[end]));
  const tiles = names.map(([end, name]) =>
    h("div", { class: end }, h("dt", { class: "eyebrow" }, name), h("dd", {}, tile(end))),
  );
  return h("dl", { class: "ends" }, tiles);
}

/**
 * A bar for each climber, split by how their climb ends.
 * @param {(Ends & { name: string | null })[]} results
 */
export function partyBars(results) {
  const items = results.map(({ name, finished, fell, unfinished }) => {
    const parts = Object.entries({ finished, unfinished, fell }).map(([end, chance]) => {
      const part = h("span", { class: end });
      part.style.width = `${chance * 100}%`;
      return part;
    });
    const words = `gets there ${gurpsPercent(finished)}, falls ${gurpsPercent(fell)}`;
    const bar = h("span", { class: "meter", "aria-hidden": "true" }, parts);
    return h("li", {}, h("b", {}, name), " ", h("span", { class: "soft" }, words), bar);
  });
  return h("ul", { class: "party-bars stack tight fine" }, items);
}

/** @param {number} share From 0 to 1. */
export function meter(share) {
  const bar = h("span");
  bar.style.width = `${Math.min(1, share) * 100}%`;
  return h("span", { class: "meter", "aria-hidden": "true" }, bar);
}

/** @param {[label: string, chance: number][]} rows @param {"fell" | "helps"} tone */
export function chanceList(rows, tone = "fell") {
  const items = rows.map(([label, chance]) =>
    h("li", {}, h("span", {}, label), meter(chance), h("b", {}, percent(chance))),
  );
  return h("ul", { class: `chances stack tight fine ${tone}` }, items);
}
