/** What is being climbed and by which rules, each with what it means. */

import { button } from "../../core/button.js";
import { h, panel, refill } from "../../core/dom.js";
import { SWITCHES, TACTICS, TERMS, VARIANTS } from "../../core/glossary.js";
import { dotted, duration, GAMES, spoken } from "../../core/words.js";
import { describeObstacle, isCairn } from "../../forms/obstacle.js";
import { showPartyOdds } from "../party/odds.js";
import { surfacesOf } from "../party/scene.js";

/** @param {Climb} climb */
function sectionLines(climb) {
  return climb.sections.map(({ name, start_ft, end_ft, ledge, figures, step_ft, seconds }, index) => [
    `${name ?? spoken(surfacesOf(climb)[index] || "custom_surface")}, ${start_ft} to ${end_ft} ft`,
    `A step is ${step_ft} ft, and a round takes ${duration(seconds)}. ` +
      `It resists with skill ${figures.skill}, scoring ${figures.cp_dice}.${ledge ? " It ends at a ledge." : ""}`,
  ]);
}

/** @param {Climb} climb */
function ruleLines({ defaults, obstacle }) {
  const { tactic, variant } = defaults;
  const switches = Object.entries(defaults).filter(([name, isOn]) => isOn === true && name in SWITCHES);
  return [
    ...(isCairn(obstacle) || obstacle.scale === 1 ? [] : [[`Scale ${obstacle.scale}`, TERMS.Scale]]),
    ...(tactic ? [[`Tactic: ${tactic}`, TACTICS[tactic]]] : []),
    ...(variant ? [[`Variant: ${variant}`, VARIANTS[variant]]] : []),
    ...switches.map(([name]) => SWITCHES[name]),
  ];
}

/** @param {Table} table */
export function aboutPanel(table) {
  const body = h("div", { class: "stack tight" });
  const node = panel("This climb", body);
  node.classList.add("about", "tight", "fine");
  let drawn = "";

  function show() {
    const climb = table.follow.climb();
    const lines = [...sectionLines(climb), ...ruleLines(climb)];
    const line = dotted(GAMES[climb.system], describeObstacle(climb.obstacle), climb.descending && "going down");
    const hasOdds = table.follow.menu().climbers.some(({ odds }) => odds);
    const source = JSON.stringify([line, lines, hasOdds]);
    if (source === drawn) return;
    drawn = source;
    const terms = lines.flatMap(([title, meaning]) => [h("dt", {}, title), h("dd", {}, meaning)]);
    const odds = hasOdds && button("The party's odds", () => showPartyOdds(table));
    refill(body, h("p", {}, line), h("dl", {}, terms), h("div", { class: "row" }, odds));
  }

  return { node, show };
}
