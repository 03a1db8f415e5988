/** Whatever is after the party, as a flood that covers the route from its start. */

import { svg } from "../core/dom.js";
import { HEIGHT, level, path, WIDTH } from "./scenery.js";

const WAVE = 40;
/** It laps over the feet of someone who is level with it. */
const LAP = 14;

/** It is kept between drawings, so that it glides. */
export function flood() {
  const edge = `M${-WAVE} 0${`q${WAVE / 2} -14 ${WAVE} 0`.repeat(WIDTH / WAVE + 2)}`;
  const [body, name] = [svg("g", {}, path("flood", `${edge}v${HEIGHT}H${-WAVE}z`)), svg("text", { x: 10 })];
  const node = svg("g", { class: "threat", display: "none" }, body, name);

  /** @param {Threat} [threat] */
  function draw(threat) {
    node.setAttribute("display", threat ? "inline" : "none");
    if (!threat) return;
    node.style.transform = `translateY(${level(threat.height) - LAP}px)`;
    body.setAttribute("transform", threat.descending ? "scale(1 -1)" : "");
    name.setAttribute("y", threat.descending ? "-16" : "32");
    name.textContent = threat.name;
  }

  return { node, draw };
}
