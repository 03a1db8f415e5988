/** The exact odds of a GURPS climb. */

import { anyone } from "../core/api.js";
import { button } from "../core/button.js";
import { ask } from "../core/dialog.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { byReserve, byRound, chanceList, ends } from "../draw/charts.js";
import { narrated } from "../draw/dice.js";
import { AIM, aimOf, CLIMBER, GRIP, number, RESERVE, SKILL_MODIFIER, switchFor, tactic } from "../forms/fields.js";
import { drafted, edited, filledIn, group } from "../forms/group.js";
import { gurpsObstacle } from "../forms/gurps-obstacle.js";
import { live } from "../forms/live.js";
import { climberPicker } from "./climber-picker.js";

const DOUG = { st: 14, dx: 10, climbing: 16, climbing_based_on: "st" };
const PLAN = [
  tactic("As the article has it", "inflict", "bank"),
  RESERVE,
  number("rounds", "Rounds", "60", "How many the climber is allowed."),
  GRIP,
  SKILL_MODIFIER,
  ...["safety_line", "combat"].map(switchFor),
];
const MOST_FALLS = 8;
const FAIR =
  "Handhold sets the scale, the tactic and the reserve, and keeps as near as it can to your help or hindrance.";

/**
 * Puts the first design for this climber into the form, and says how near it comes.
 * @param {Values} climber @param {Editor} obstacle @param {Editor} plan @param {HTMLElement} outcome
 */
function makeFair(climber, obstacle, plan, outcome) {
  const aim = drafted("odds.aim", group("", AIM));
  const typed = { obstacle: obstacle.read(), plan: plan.read() };

  /** @param {Values} surface @param {Values} terms */
  function write(surface, terms) {
    obstacle.write({ ...typed.obstacle, ...surface });
    plan.write({ ...typed.plan, ...terms });
    for (const part of [obstacle, plan]) edited(part.node);
  }

  return ask("Make it fair", [h("p", {}, FAIR), aim.node], {
    async "Make it fair"() {
      const { combat, safety_line, skill_modifier, grip } = typed.plan;
      const climbers = [{ name: "the climber", ...climber }];
      const question = { climbers, obstacle: filledIn(typed.obstacle), combat, safety_line, ...aimOf(aim.read()) };
      /** @type {Schemas["Designs"]} */
      const { designs, met, summary, rounds } = await anyone.post("cp/designs", filledIn(question));
      const [{ tactic, results, obstacle: changed }] = designs;
      write(
        { scale: changed.scale, extra_modifier: changed.extra_modifier },
        { tactic, rounds, reserve: results[0].reserve },
      );
      const isHampered = grip || skill_modifier;
      const verdict = summary.split("\n")[0] + (isHampered ? " That leaves out the grip and the skill modifier." : "");
      const putBack = button("Put my figures back", () => write({}, {}));
      fill(outcome, h("p", { class: met ? "note" : "warning" }, verdict), putBack);
    },
  });
}

export async function oddsView() {
  const climber = climberPicker("cp", CLIMBER.cp, DOUG);
  const obstacle = drafted("odds.obstacle", await gurpsObstacle({ preset: "stone_wall", height_ft: 20 }));
  const plan = drafted("odds.plan", group("Plan", PLAN));
  const outcome = h("div", { class: "stack tight", role: "status" });
  const fair = button("Make it fair", () => makeFair(climber.read(), obstacle, plan, outcome));
  const form = h(
    "form",
    { class: "panel" },
    climber.node,
    h("fieldset", {}, h("legend", {}, "Obstacle"), obstacle.node),
    fair,
    outcome,
    plan.node,
  );
  const answers = h("div", { class: "stack" });

  /** @returns {Promise<[Schemas["CpOdds"], Schemas["Advice"] | string]>} */
  async function work() {
    const question = { climber: climber.read(), obstacle: filledIn(obstacle.read()), ...filledIn(plan.read()) };
    const odds = await anyone.post("cp/odds", question);
    // Trying every reserve can be too much work where one plan is not.
    return [odds, await anyone.post("cp/advice", question).catch(inWords)];
  }

  const { node, glance } = live(form, answers, work, ([odds, advice]) => {
    fill(answers, thisPlan(odds), everyReserve(advice), falls(odds));
    return odds.summary.split("\n")[0];
  });
  form.append(glance);
  form.addEventListener("input", () => fill(outcome));
  return h(
    "div",
    { class: "odds-view" },
    heading("The odds of a GURPS climb", "Exact chances under the rules for climbing points (CP)."),
    h("div", { class: "workbench pair" }, form, node),
  );
}

/** @param {Schemas["CpOdds"]} odds */
function thisPlan(odds) {
  const [headline, ...rest] = narrated(odds.summary);
  return panel("This plan", headline, ends(odds), byRound(odds.by_round), rest);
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
  const [headline, ...rest] = narrated(advice.summary);
  return panel("Every reserve", headline, h("p", { class: "key row fine" }, key), charts, rest);
}

/** @param {Schemas["CpOdds"]} odds */
function falls({ falls_by_distance }) {
  const likeliest = falls_by_distance.toSorted((a, b) => b.chance - a.chance).slice(0, MOST_FALLS);
  const shown = falls_by_distance.filter((fall) => likeliest.includes(fall));
  const list = chanceList(shown.map((fall) => [`${fall.distance_ft} ft, for ${fall.dice} damage`, fall.chance]));
  return shown.length > 0 && panel("The likeliest falls", list);
}
