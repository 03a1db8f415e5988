/** One Time, Gear, Skill check, weighed as its factors are ticked. */

import { anyone } from "../core/api.js";
import { button } from "../core/button.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { capital, percent } from "../core/words.js";
import { chanceList } from "../draw/charts.js";
import { die, told, working } from "../draw/dice.js";
import { helps, need, verdicts } from "../draw/verdicts.js";
import { cairnObstacle } from "../forms/cairn-obstacle.js";
import { CLIMBER, number, switchFor, VARIANT, yesOrNo } from "../forms/fields.js";
import { drafted, filledIn, group } from "../forms/group.js";
import { live } from "../forms/live.js";
import { climberPicker } from "./climber-picker.js";

export function tgsView() {
  const alone = CLIMBER.tgs.filter((field) => field.name !== "carries_rope");
  const climber = climberPicker("tgs", alone, { strength: 12, dexterity: 11 });
  const obstacle = drafted("tgs.obstacle", cairnObstacle({}));
  const circumstances = [VARIANT, ...["hurried", "tethered"].map(switchFor), yesOrNo("rope_holds")];
  const options = drafted("tgs.options", group("Circumstances", circumstances));
  const ownDie = group("", [number("check", "Your own d6", "optional")]);
  const check = () => ({ climber: climber.read(), obstacle: filledIn(obstacle.read()), ...filledIn(options.read()) });
  const weighed = h("div", { class: "stack", "aria-live": "polite" });
  const stakes = h("div", { class: "pair" });
  const rolled = h("div", { class: "told stack tight", role: "status" });

  /** @param {Schemas["TgsOdds"]} answer */
  function show({ results: [odds], summary }) {
    const faces = [1, 2, 3, 4, 5, 6].map((face) => {
      const isEnough = odds.target === null ? odds.chance === 1 : face >= odds.target;
      return h("span", { class: isEnough ? "enough" : "short" }, die(face));
    });
    const target = h(
      "div",
      { class: "target row spread" },
      h(
        "div",
        {},
        h("p", { class: "headline" }, need(odds)),
        h("div", { class: "faces row", "aria-hidden": "true" }, faces),
      ),
      h("p", { class: "chance soft" }, h("strong", {}, percent(odds.chance)), " to get up"),
    );
    fill(weighed, verdicts(odds), target, working(summary.split("\n")));
    fill(
      stakes,
      odds.consequences.length > 0 &&
        panel(
          "What a failure costs",
          chanceList(odds.consequences.map((row) => [capital(row.text), row.chance])),
          !obstacle.read().consequences && h("small", {}, "This table is Handhold's own, not the article's."),
        ),
      helps(odds).length > 0 && panel("What would help", chanceList(helps(odds), "helps")),
    );
    const { time, gear, skill } = odds.elements;
    return `Time ${time.verdict}, Gear ${gear.verdict}, Skill ${skill.verdict}\n${need(odds)}: ${percent(odds.chance)}`;
  }

  /** @param {Schemas["CheckResult"] | null} result */
  function keep(result) {
    remember("tgs.result", result);
    fill(rolled, result && told(result));
    ownDie.write({});
  }

  const roll = button("Roll", async () => keep(await anyone.post("tgs/checks", { ...check(), dice: ownDie.read() })), {
    class: "primary large",
  });
  const verdict = panel("The verdict", weighed, h("div", { class: "roller fields row" }, roll, ownDie.node), rolled);
  const surface = h("fieldset", {}, h("legend", {}, "Obstacle"), obstacle.node);
  const form = h("form", { class: "panel" }, climber.node, surface, options.node);
  const odds = live(form, h("div", { class: "stack" }, verdict, stakes), () => anyone.post("tgs/odds", check()), show);
  form.append(odds.glance);
  // A roll made under other factors would mislead, and so would a die typed for them.
  form.addEventListener("input", () => keep(null));
  keep(recall("tgs.result", null));

  return h(
    "div",
    { class: "tgs-view" },
    heading("A Cairn check", "Time, Gear, Skill: three questions for a climber, and at most one die."),
    h("div", { class: "workbench pair" }, form, odds.node),
  );
}
