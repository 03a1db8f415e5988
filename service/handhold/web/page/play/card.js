/** One climber's card: how they stand, and a button for each action that the service offers. */

import { isRefusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { number } from "../core/fields.js";
import { group } from "../core/form.js";
import { button, inWords } from "../core/notice.js";
import { capital, counted, dotted, percent } from "../core/words.js";
import { byRound, ends, meter } from "../draw/charts.js";
import { working } from "../draw/dice.js";
import { need, verdicts } from "../draw/verdicts.js";
import { adjustClimber } from "./adjust.js";

/** @import { Climb, Climber, Offer, Schemas, Values } from "../core/types.js" */
/** @import { Table } from "./climb.js" */

const LEADING = ["turns", "checks", "catches", "landings"];
const ASIDE = ["withdrawals"];
const MOST_NOTCHES = 30;

/** @param {Schemas["StateShown"]} state @param {Schemas["ClimberFigures"]} figures */
export function cpGauge({ cp, obstacle_cp }, { cp_cap }) {
  const bar =
    cp_cap > MOST_NOTCHES
      ? meter(cp / cp_cap)
      : h(
          "span",
          { class: "notches" },
          Array.from({ length: cp_cap }, (_, index) => h("i", { class: index < cp && "full" })),
        );
  const pool = h(
    "span",
    { class: obstacle_cp ? "pool" : "pool empty", title: "The obstacle's pool against this climber" },
    `Pool ${obstacle_cp}`,
  );
  return h("div", { class: "gauge" }, h("span", {}, h("b", {}, cp), ` / ${cp_cap} CP`), bar, pool);
}

/** @param {Climb} climb @param {Climber} climber */
function facts({ climbers }, { altitude_ft, figures, rounds, held_by, holding, tethered }) {
  /** @param {string} id */
  const nameOf = (id) => climbers.find((each) => each.character_id === id)?.name;
  return dotted(
    altitude_ft !== null && `${altitude_ft} ft up`,
    figures && `skill ${figures.skill}`,
    figures && `${figures.cp_dice} CP`,
    rounds > 0 && counted(rounds, figures ? "round" : "check"),
    tethered && "tethered",
    held_by && `held by ${nameOf(held_by.rescuer_id)}`,
    holding && `holding ${nameOf(holding)}`,
  );
}

/** @param {Table} table @param {Climber} climber @param {Values} plan */
async function showOdds(table, { character_id, name }, { reserve }) {
  const query = new URLSearchParams({ character_id, ...(reserve === null ? {} : { reserve: String(reserve) }) });
  /** @type {Schemas["CpOdds"]} */
  const odds = await table.api.get(`${table.path}/odds?${query}`).catch((error) => {
    if (!isRefusal(error, "tactic_needed")) throw error;
    // The summary names the tactic that it was worked out for.
    return table.api.get(`${table.path}/odds?${query}&tactic=bank`);
  });
  await ask(`Odds for ${name}`, [ends(odds), byRound(odds.by_round), working(odds.summary.split("\n").slice(1))]);
}

/** @param {Table} table @param {Climber} climber */
function prospects(table, { character_id }) {
  const node = h("div", { class: "prospects" });
  table.api.get(`${table.path}/odds?${new URLSearchParams({ character_id })}`).then(
    (/** @type {Schemas["TgsOdds"]} */ { results: [odds] }) =>
      fill(node, verdicts(odds), h("p", {}, h("b", {}, need(odds)), ` · ${percent(odds.chance)} to get up`)),
    (error) => fill(node, h("small", {}, inWords(error))),
  );
  return node;
}

/** @param {Table} table @param {Climb} climb @param {Climber} climber */
export function card(table, climb, climber) {
  const { character_id, name, status, state, figures, actions } = climber;
  const reserve = number("reserve", "Reserve", String(climber.defaults.reserve));
  const plan = group("", [reserve], {}, `reserve.${climb.id}.${character_id}`);
  plan.node.querySelector("input")?.setAttribute("data-key", "reserve");
  const hasOdds = actions.some(({ action }) => action === "turns");

  /** @param {Offer} offer */
  function control(offer) {
    const look = LEADING.includes(offer.action) ? "primary" : ASIDE.includes(offer.action) ? "quiet" : null;
    const play = () => table.play(offer, offer.action === "turns" && plan.read().reserve !== null ? plan.read() : {});
    return [button(offer.label, play, { class: look }), offer.action === "turns" && plan.node];
  }

  const aside = [
    hasOdds && button("Odds", () => showOdds(table, climber, plan.read()), { class: "quiet" }),
    table.isGm && button("Adjust", () => adjustClimber(table, climb, climber), { class: "quiet" }),
    ...actions.filter(({ action }) => ASIDE.includes(action)).flatMap(control),
  ];
  return [
    h("header", {}, h("h2", {}, name), h("span", { class: `status is-${status}` }, capital(status))),
    h("p", { class: "facts soft" }, facts(climb, climber)),
    state && figures && cpGauge(state, figures),
    climb.system === "tgs" && status === "climbing" && prospects(table, climber),
    h("div", { class: "row moves" }, actions.filter(({ action }) => !ASIDE.includes(action)).flatMap(control)),
    h("div", { class: "aside" }, aside),
  ];
}
