/** The demonstration for a visitor who may not make a campaign: one climber, on the routes that store nothing. */

import { DOUG } from "../campaign/demonstration.js";
import { anyone } from "../core/api.js";
import { button } from "../core/button.js";
import { fill, h, heading, panel, refill } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { told } from "../draw/dice.js";
import { gauge } from "../draw/gauge.js";
import { wall } from "../draw/wall.js";
import { RESERVE } from "../forms/fields.js";
import { drafted, group } from "../forms/group.js";

/** @typedef {{ rounds: number, last?: Schemas["TurnResult"] }} Practice */

const FORTRESS = { preset: "stone_wall", height_ft: 28 };

export function practiceView() {
  const [picture, card] = [wall(), h("article", { class: "panel", "aria-label": DOUG.name })];
  card.style.setProperty("--place", "0");
  const latest = h("div", { class: "told stack tight", role: "status" });
  const [plan, points] = [drafted("practice.plan", group("", [RESERVE], { reserve: 6 })), gauge()];

  /** @param {Practice} practice */
  function show(practice) {
    remember("practice", practice);
    const { rounds, last } = practice;
    const status = last?.fall ? "fallen" : last?.outcome === "finished" ? "finished" : "climbing";
    const height = last && !last.fall ? last.state.progress_ft / FORTRESS.height_ft : 0;
    const party = [/** @type {const} */ ({ name: DOUG.name, status, height, rounds, cp: last?.state.cp })];
    picture.draw({ bands: [{ look: "masonry", from: 0, to: 1 }], heightFt: FORTRESS.height_ft, party });

    async function climb() {
      const turn = { climber: DOUG, obstacle: FORTRESS, state: last?.state, tactic: "bank", ...plan.read() };
      show({ rounds: rounds + 1, last: await anyone.post("cp/turns", turn) });
    }

    const moves = [
      status === "climbing" && button("Climb a round", climb, { class: "primary" }),
      last && button("Start again", () => show({ rounds: 0 })),
    ];
    points.show({ state: last?.state, figures: last?.climber });
    refill(card, h("h2", {}, DOUG.name), h("div", { class: "row" }, moves), plan.node, last && points.node);
    fill(latest, last ? told(last) : h("p", { class: "soft" }, "Doug chalks his hands. No dice have been rolled yet."));
  }

  show(recall("practice", { rounds: 0 }));
  const why =
    "This service did not open a campaign for you, so Doug climbs alone, and only this browser keeps the score.";
  return h(
    "div",
    { class: "play-view" },
    heading("A practice climb", why),
    h("div", { class: "practice pair" }, picture.node, h("div", { class: "stack" }, card, panel("The dice", latest))),
  );
}
