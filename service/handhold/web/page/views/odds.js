/** The exact odds of a climb by climbing points. */

import { anyone } from "../core/api.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { CLIMBER, COMBAT, choice, cpObstacleFields, number, OWN_DEFAULTS } from "../core/fields.js";
import { group, liveForm } from "../core/form.js";
import { inWords } from "../core/notice.js";
import { percent } from "../core/words.js";
import { byReserve, byRound, chanceList, ends } from "../draw/charts.js";
import { working } from "../draw/dice.js";
import { climberPicker } from "./climber-picker.js";

/** @import { Schemas } from "../core/types.js" */

const DOUG = { st: 14, dx: 10, climbing: 16, climbing_based_on: "st" };
const MOST_FALLS = 8;

export async function oddsView() {
  const tactic = choice("tactic", "Obstacle's tactic", "inflict", "bank");
  const climber = group("Climber", CLIMBER.cp, DOUG, "odds.climber");
  const obstacle = group(
    "Obstacle",
    await cpObstacleFields(),
    { preset: "stone_wall", height_ft: 20 },
    "odds.obstacle",
  );
  const plan = group(
    "Plan",
    [tactic, ...OWN_DEFAULTS.cp, number("rounds", "Rounds allowed", "60"), COMBAT],
    { reserve: 6 },
    "odds.plan",
  );
  const answers = h("div", { class: "stack" });

  /** @returns {Promise<[Schemas["CpOdds"], Schemas["Advice"] | string]>} */
  async function ask() {
    const question = { climber: climber.read(), obstacle: obstacle.read(), ...plan.read() };
    const odds = await anyone.post("cp/odds", question);
    // Trying every reserve can be too much work where one plan is not.
    return [odds, await anyone.post("cp/advice", question).catch((error) => inWords(error))];
  }

  const { form, error, update } = liveForm([climber.node, obstacle.node, plan.node], ask, ([odds, advice]) => {
    fill(answers, thisPlan(odds), everyReserve(advice), falls(odds));
    return `Finishes ${percent(odds.finished)}, falls ${percent(odds.fell)}`;
  });
  form.append(climberPicker("cp", climber, form));
  await update();
  return h(
    "div",
    { class: "odds-view" },
    heading(
      "The odds of a climb",
      "Exact chances under climbing points. The reserve is the CP that a climber keeps back.",
    ),
    h("div", { class: "workbench" }, form, h("div", { class: "stack answers" }, error, answers)),
  );
}

/** @param {Schemas["CpOdds"]} odds */
function thisPlan(odds) {
  return panel("This plan", ends(odds), byRound(odds.by_round), working(odds.summary.split("\n").slice(1)));
}

/** @param {Schemas["Advice"] | string} advice */
function everyReserve(advice) {
  if (typeof advice === "string") return panel("Every reserve", h("p", { class: "note" }, advice));
  const key = [
    ["finished", "Finishes"],
    ["fell", "Falls"],
    ["unfinished", "Still trying"],
  ].map(([end, name]) => h("span", { class: end }, name));
  const charts = h("div", { class: "pair" }, byReserve(advice, "inflict"), byReserve(advice, "bank"));
  return panel("Every reserve", h("p", { class: "key" }, key), charts, working(advice.summary.split("\n").slice(1)));
}

/** @param {Schemas["CpOdds"]} odds */
function falls({ falls_by_distance }) {
  const likeliest = falls_by_distance.toSorted((a, b) => b.chance - a.chance).slice(0, MOST_FALLS);
  const shown = falls_by_distance.filter((fall) => likeliest.includes(fall));
  const list = chanceList(shown.map((fall) => [`${fall.distance_ft} ft, for ${fall.dice} damage`, fall.chance]));
  return shown.length > 0 && panel("The likeliest falls", list);
}
