/** A climber's points, and the obstacle's pool against them. */

import { fill, h, say } from "../core/dom.js";
import { term } from "../core/terms.js";
import { meter } from "./charts.js";

const MOST_NOTCHES = 30;

/** @param {number} cp @param {number} cap */
function bar(cp, cap) {
  if (cap > MOST_NOTCHES) return meter(cp / cap);
  const notches = Array.from({ length: cap }, (_, index) => h("i", { class: index < cp && "full" }));
  return h("span", { class: "notches" }, notches);
}

export function gauge() {
  const [points, cap, track, saved] = [h("b"), h("span"), h("span", { class: "track" }), h("span")];
  const pool = h("span", { class: "pool" }, term("Pool"), saved);
  const count = h("span", { class: "count" }, points, cap, term("CP"));
  const node = h("div", { class: "gauge row unbroken soft" }, count, track, pool);

  /** @param {{ state?: Schemas["StateShown"] | null, figures?: Schemas["ClimberFigures"] | null }} climber */
  function show({ state, figures }) {
    if (!state || !figures) return;
    say(points, String(state.cp));
    say(cap, ` / ${figures.cp_cap} `);
    fill(track, bar(state.cp, figures.cp_cap));
    say(saved, ` ${state.obstacle_cp}`);
    pool.classList.toggle("empty", !state.obstacle_cp);
  }

  return { node, show };
}
