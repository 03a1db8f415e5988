/** A stored climb as a picture. */

import { isCairn } from "../../forms/obstacle.js";

/** @type {Record<string, Look>} */
const LOOKS = { stone_wall: "masonry", rope_up: "masonry", tree: "tree", modern_building: "building" };
const ROPES = ["rope_up", "rope_down", "rappel"];

/** @param {Climb} climb */
export const heightOf = ({ sections }) => sections.at(-1)?.end_ft ?? 0;

/** @param {Climb} climb */
export function surfacesOf({ obstacle }) {
  return isCairn(obstacle) ? [] : (obstacle.sections ?? [obstacle]).map(({ preset }) => preset ?? "");
}

/** A place on the route as a share of the drawn wall. @param {Climb} climb @param {number} progress */
const shareOf = (climb, progress) => (climb.descending ? heightOf(climb) - progress : progress) / heightOf(climb);

/** @param {Climb} climb @returns {Band[]} */
function bandsOf(climb) {
  if (!climb.sections.length) return [{ look: "crag", from: 0, to: 1 }];
  return climb.sections.map(({ start_ft, end_ft, ledge }, index) => {
    const [start, end] = [shareOf(climb, start_ft), shareOf(climb, end_ft)];
    const ledgeAt = ledge && end_ft < heightOf(climb) ? end : undefined;
    const look = LOOKS[surfacesOf(climb)[index]] ?? "crag";
    return { look, from: Math.min(start, end), to: Math.max(start, end), ledgeAt };
  });
}

/** @param {WholeMenu} menu @param {Band[]} bands @param {Climber} climber @returns {Mark} */
function markOf({ climb, climbers }, bands, climber) {
  const { name, status, altitude_ft, rounds, state, held_by, tethered, section, safety_line } = climber;
  // A Cairn climber has no altitude: they are at the bottom until they are at the top.
  const height = altitude_ft === null ? Number(status === "finished") : Math.max(0, altitude_ft / heightOf(climb));
  const isOnARope = tethered || (section && !section.on_rope && ROPES.includes(surfacesOf(climb)[section.index]));
  return {
    ...{ name, status, height, rounds, cp: state?.cp },
    heldBy: held_by ? climb.climbers.findIndex((each) => each.character_id === held_by.rescuer_id) : undefined,
    byHand: held_by?.grip === "one_hand",
    hasOwnRope: status === "climbing" && Boolean(isOnARope),
    onLine: status === "climbing" && section?.on_rope,
    isBelayed: ["climbing", "held"].includes(status) && Boolean(safety_line),
    hasRope: climbers.some((each) => each.character_id === climber.character_id && each.carries_rope),
    isOvertaken: climber.overtaken && status !== "finished",
    onLedge: bands.some(({ ledgeAt }) => ledgeAt === height),
  };
}

/** A Cairn wall has no feet, so its threat stays at the foot. @param {Climb} climb @returns {Threat | undefined} */
function threatOf(climb) {
  const { threat_ft, descending, defaults } = climb;
  if (threat_ft === null) return undefined;
  const height = heightOf(climb) && shareOf(climb, threat_ft);
  return { name: defaults.threat ?? "Out of time", height, descending };
}

/** @param {WholeMenu} menu @returns {Scene} */
export function sceneOf(menu) {
  const { climb } = menu;
  const [{ obstacle, line_ft }, bands] = [climb, bandsOf(climb)];
  return {
    bands,
    party: climb.climbers.map((climber) => markOf(menu, bands, climber)),
    threat: threatOf(climb),
    heightFt: heightOf(climb),
    lineAt: line_ft === null ? undefined : shareOf(climb, line_ft),
    roped: climb.defaults.roped,
    ...(isCairn(obstacle) ? { isDark: obstacle.light === "dark" } : { dropFt: obstacle.drop_ft }),
  };
}
