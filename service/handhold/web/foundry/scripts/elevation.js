// Tokens follow their climbers. The service measures in feet, and a scene in whatever its grid says.

/** @import { Climb, Climber } from "../../common/types.js" */
/** @import { Anchor, Card } from "./types.js" */

/** @type {[RegExp, number][]} */
const FEET_PER_UNIT = [
  [/^(ft|feet|foot|')$/, 1],
  [/^(y|yds?|yards?)$/, 3],
  [/^(m|meters?|metres?)$/, 1 / 0.3048],
];

/** @param {TokenDocument} token */
export function feetPerUnit(token) {
  const units = (token.parent?.grid.units ?? "").trim().toLowerCase().replace(/\.$/, "");
  return FEET_PER_UNIT.find(([names]) => names.test(units))?.[1];
}

/** @param {Anchor | undefined} anchor */
export function tokenOf(anchor) {
  const token = anchor && foundry.utils.fromUuidSync(anchor.tokenUuid);
  return token instanceof TokenDocument ? token : null;
}

/**
 * Wherever a token stands is the start: the foot of an ascent, or the top of a descent.
 * @param {TokenDocument} token
 * @param {Climber} climber
 * @param {number} riseFt
 * @returns {Anchor}
 */
export function anchor(token, climber, riseFt) {
  const startFt = altitudeFt(climber, riseFt);
  const startElevation = token.elevation;
  return { characterId: climber.character_id, tokenUuid: token.uuid, startElevation, startFt, shownFt: startFt };
}

/**
 * Elevations are worked out from the start, not added up, so that undo needs nothing special and rounding never drifts.
 * @param {Pick<Card, "anchors" | "riseFt">} card
 * @param {Climb} climb
 * @returns {Anchor[]}
 */
export function placeTokens({ anchors, riseFt }, climb) {
  return anchors.map((anchor) => {
    const climber = climb.climbers.find((each) => each.character_id === anchor.characterId);
    const token = tokenOf(anchor);
    const unitFt = token && feetPerUnit(token);
    // A token that players can see would give a private roll away.
    if (!climber || !token || !unitFt || (climb.hidden && !token.hidden)) return anchor;
    const shownFt = altitudeFt(climber, riseFt);
    // One who is up may have walked on, and must not be pulled back by a comrade's turn.
    if (shownFt === anchor.shownFt) return anchor;
    const elevation = Math.round((anchor.startElevation + (shownFt - anchor.startFt) / unitFt) * 100) / 100;
    // In Foundry 14, walls and floors block a change of elevation. A region can pause it, so the card does not wait.
    token.move({ elevation }, { constrainOptions: { ignoreWalls: true, ignoreCost: true } }).catch(console.error);
    return { ...anchor, shownFt };
  });
}

/**
 * A Cairn climb is one check, so its climbers are only ever at one end or the other.
 * @param {Climber} climber
 * @param {number} riseFt
 */
function altitudeFt(climber, riseFt) {
  if (climber.altitude_ft !== null) return climber.altitude_ft;
  if (climber.status === "finished") return riseFt;
  return climber.status === "fallen" ? Math.min(0, riseFt) : 0;
}
