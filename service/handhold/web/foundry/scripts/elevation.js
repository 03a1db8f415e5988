// Tokens follow their climbers. The service measures in feet, and a scene in whatever its grid says.

import { changeAnchor, keptClimb, tokenOf } from "./climbs.js";
import { diceLanded } from "./dice.js";
import { warn } from "./problems.js";

/** @type {[RegExp, number][]} */
const FEET_PER_UNIT = [
  [/^(ft|feet|foot|')$/, 1],
  [/^(y|yds?|yards?)$/, 3],
  [/^(m|meters?|metres?)$/, 1 / 0.3048],
];

/**
 * The altitude that each moving token is bound for. A region can pause a move for any time.
 * @type {Map<string, number>}
 */
const boundFor = new Map();

/** @param {TokenDocument} token */
export function feetPerUnit(token) {
  const units = (token.parent?.grid.units ?? "").trim().toLowerCase().replace(/\.$/, "");
  return FEET_PER_UNIT.find(([names]) => names.test(units))?.[1];
}

/**
 * Wherever a token stands is the start: the foot of an ascent, or the top of a descent.
 * @type {(token: TokenDocument, climber: Climber, riseFt: number) => Anchor}
 */
export function anchor(token, climber, riseFt) {
  const startFt = altitudeFt(climber, riseFt);
  const place = { startElevation: token.elevation, startFt, shownFt: startFt };
  return { characterId: climber.character_id, tokenUuid: token.uuid, ...place, damage: climber.damage, unapplied: [] };
}

/** @param {Climb} climb */
export async function placeTokens(climb) {
  await diceLanded();
  const { anchors, riseFt } = keptClimb(climb.id);
  const moves = anchors.map((anchor) => {
    const climber = climb.climbers.find((each) => each.character_id === anchor.characterId);
    return climber && place(climb, anchor, altitudeFt(climber, riseFt));
  });
  await Promise.all(moves);
}

/**
 * Elevations are worked out from the start, not added up, so that undo needs nothing special and rounding never drifts.
 * @type {(climb: Climb, anchor: Anchor, feet: number) => Promise<void>}
 */
async function place(climb, anchor, feet) {
  const token = tokenOf(anchor);
  const unitFt = token && feetPerUnit(token);
  // A token that players can see would give a private roll away.
  if (!token || !unitFt || (climb.hidden && !token.hidden)) return;
  // One who is up may have walked on, and must not be pulled back by a comrade's turn.
  if (feet === (boundFor.get(token.uuid) ?? anchor.shownFt)) return;
  const elevation = Math.round((anchor.startElevation + (feet - anchor.startFt) / unitFt) * 100) / 100;
  boundFor.set(token.uuid, feet);
  // In Foundry 14, walls and floors block a change of elevation.
  const options = { constrainOptions: { ignoreWalls: true, ignoreCost: true } };
  const moved = await token.move({ elevation, action: "climb" }, options).catch(console.error);
  if (boundFor.get(token.uuid) !== feet) return;
  const arrived = moved || token.elevation === elevation;
  if (!arrived) warn(`Foundry did not move ${token.name} to elevation ${elevation}. Press Refresh to try again.`);
  await changeAnchor(climb.id, anchor.characterId, () => ({ shownFt: arrived ? feet : null }));
  if (boundFor.get(token.uuid) === feet) boundFor.delete(token.uuid);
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
