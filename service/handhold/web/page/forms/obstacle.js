/** An obstacle in either game: its editor, and a line that describes it. */

import { counted, dotted, signed, spoken } from "../core/words.js";
import { cairnObstacle } from "./cairn-obstacle.js";
import { gurpsObstacle } from "./gurps-obstacle.js";

/** @typedef {Schemas["CpObstacleShown"] | Schemas["TgsObstacleShown"]} Obstacle */

/** @type {Record<System, Values>} */
const USUAL = { cp: { preset: "stone_wall", height_ft: 30 }, tgs: {} };

/** @param {System} system @param {Values} [values] */
export async function obstacleEditor(system, values = USUAL[system]) {
  return system === "cp" ? gurpsObstacle(values) : cairnObstacle(values);
}

/** @param {Obstacle} obstacle @returns {obstacle is Schemas["TgsObstacleShown"]} */
export const isCairn = (obstacle) => "light" in obstacle;

/** @param {Obstacle} obstacle */
export function describeObstacle(obstacle) {
  if (isCairn(obstacle)) {
    const { surface, light, severity } = obstacle;
    return dotted(
      `${spoken(surface)} surface`,
      light !== "normal" && light,
      severity && `severity ${signed(severity)}`,
    );
  }
  const { sections, preset, height_ft, extra_modifier, scale, drop_ft } = obstacle;
  return dotted(
    sections?.length ? `A route of ${counted(sections.length, "section")}` : spoken(preset ?? "custom_surface"),
    `${height_ft} ft`,
    extra_modifier && `${extra_modifier > 0 ? "help" : "hindrance"} ${signed(extra_modifier)}`,
    Number(scale) > 1 && `scale ${scale}`,
    drop_ft && `over a drop of ${drop_ft} ft`,
  );
}
