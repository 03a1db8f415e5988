/** A stored climb, as a picture and as a line of words. */

import { dotted, SYSTEMS, spoken } from "../core/words.js";

/** @import { Climb, Schemas } from "../core/types.js" */
/** @import { Look } from "../draw/scenery.js" */
/** @import { Scene } from "../draw/wall.js" */

/** @type {Record<string, Look>} */
const LOOKS = { stone_wall: "masonry", rope_up: "masonry", tree: "tree", modern_building: "building" };
const ROPES = ["rope_up", "rope_down", "rappel"];

/** @param {Climb} climb */
const cpObstacle = (climb) =>
  climb.system === "cp" ? /** @type {Schemas["CpObstacleShown"]} */ (climb.obstacle) : null;

/** @param {Climb} climb @returns {Scene} */
export function sceneOf(climb) {
  const { preset, height_ft } = cpObstacle(climb) ?? {};
  const party = climb.climbers.map(({ name, status, altitude_ft, rounds, state, held_by, tethered }) => {
    // A TGS climber has no altitude: they are at the bottom until they are at the top.
    const height = height_ft && altitude_ft !== null ? altitude_ft / height_ft : Number(status === "finished");
    const onLine = status === "climbing" && (tethered || ROPES.includes(preset ?? ""));
    const heldBy = held_by ? climb.climbers.findIndex((each) => each.character_id === held_by.rescuer_id) : undefined;
    return { name, status, height, rounds, cp: state?.cp, heldBy, byHand: held_by?.grip === "one_hand", onLine };
  });
  const isDark = climb.obstacle.light === "dark";
  return {
    look: LOOKS[preset ?? ""] ?? "crag",
    heightFt: height_ft ?? undefined,
    roped: climb.defaults.roped,
    isDark,
    party,
  };
}

/** @param {Climb} climb */
export function describe(climb) {
  const { obstacle, defaults, obstacle_figures: figures } = climb;
  const cp = cpObstacle(climb);
  const parts = cp
    ? [
        `${spoken(cp.preset ?? "custom")}, ${cp.height_ft} ft${climb.descending ? " down" : ""}`,
        figures && `skill ${figures.skill}, ${figures.cp_dice}`,
        `${defaults.tactic} tactic`,
        defaults.roped && "roped",
        defaults.combat && "combat time",
      ]
    : [
        SYSTEMS.tgs,
        `${obstacle.surface} surface`,
        obstacle.light !== "normal" && obstacle.light,
        defaults.hurried && "hurried",
        defaults.variant === "simplified" && "simplified",
      ];
  return dotted(...parts, climb.hidden && "hidden from players", climb.status === "ended" && "ended");
}
