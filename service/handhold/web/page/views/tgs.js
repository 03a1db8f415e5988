/** One Time, Gear, Skill check, weighed as its factors are ticked. */

import { anyone } from "../core/api.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { CLIMB_DEFAULTS, CLIMBER, number, TETHERED, TGS_OBSTACLE } from "../core/fields.js";
import { group, liveForm } from "../core/form.js";
import { button } from "../core/notice.js";
import { recall, remember } from "../core/saved.js";
import { capital, percent } from "../core/words.js";
import { chanceList } from "../draw/charts.js";
import { die, told } from "../draw/dice.js";
import { need, verdicts } from "../draw/verdicts.js";
import { climberPicker } from "./climber-picker.js";

/** @import { Schemas } from "../core/types.js" */

export async function tgsView() {
  const alone = CLIMBER.tgs.filter((field) => field.name !== "carries_rope");
  const climber = group("Climber", alone, { strength: 12, dexterity: 11, empty_slots: 5 }, "tgs.climber");
  const obstacle = group("Obstacle", TGS_OBSTACLE, {}, "tgs.obstacle");
  const options = group("Circumstances", [...CLIMB_DEFAULTS.tgs, TETHERED], {}, "tgs.options");
  const ownDie = group("", [number("check", "Your own d6", "optional")]);
  const check = () => ({ climber: climber.read(), obstacle: obstacle.read(), ...options.read() });
  const weighed = h("div", { class: "stack", "aria-live": "polite" });
  const stakes = h("div", { class: "pair" });
  const rolled = h("div", { class: "told", role: "status" });

  /** @param {Schemas["TgsOdds"]} answer */
  function show({ results: [odds] }) {
    const faces = [1, 2, 3, 4, 5, 6].map((face) => {
      const isEnough = odds.target === null ? odds.chance === 1 : face >= odds.target;
      return h("span", { class: isEnough ? "enough" : "short" }, die(face));
    });
    const target = h(
      "div",
      { class: "target" },
      h(
        "div",
        {},
        h("p", { class: "headline" }, need(odds)),
        h("div", { class: "faces", "aria-hidden": "true" }, faces),
      ),
      h("p", { class: "chance" }, h("strong", {}, percent(odds.chance)), " to get up"),
    );
    fill(weighed, verdicts(odds), target);
    fill(
      stakes,
      odds.consequences.length > 0 &&
        panel(
          "What a failure costs",
          chanceList(odds.consequences.map((row) => [capital(row.text), row.chance])),
          h("small", {}, "This table is Handhold's own, not the article's."),
        ),
      odds.improvements.length > 0 &&
        panel(
          "What would help",
          chanceList(
            odds.improvements.map((change) => [capital(change.text), change.chance]),
            "helps",
          ),
        ),
    );
    const { time, gear, skill } = odds.elements;
    return `Time ${time.verdict}, Gear ${gear.verdict}, Skill ${skill.verdict}\n${need(odds)}: ${percent(odds.chance)}`;
  }

  /** @param {Schemas["CheckResult"] | null} result */
  function keep(result) {
    remember("tgs.result", result);
    fill(rolled, result && told(result));
  }

  const { form, error, update } = liveForm(
    [climber.node, obstacle.node, options.node],
    () => anyone.post("tgs/odds", check()),
    show,
  );
  form.append(climberPicker("tgs", climber, form));
  // A roll made under other factors would mislead.
  form.addEventListener("input", () => keep(null));
  const roll = button("Roll", async () => keep(await anyone.post("tgs/checks", { ...check(), dice: ownDie.read() })), {
    class: "primary large",
  });
  keep(recall("tgs.result", null));
  await update();

  const verdict = panel("The verdict", weighed, h("div", { class: "row roller" }, roll, ownDie.node), rolled);
  return h(
    "div",
    { class: "tgs-view" },
    heading("Time, Gear, Skill", "Three questions for a Cairn climber, and at most one die."),
    h("div", { class: "workbench" }, form, h("div", { class: "stack answers" }, error, verdict, stakes)),
  );
}
