/** What the picture of a climb is drawn from. */

/**
 * @typedef {object} Mark
 * @property {string} name
 * @property {Climber["status"]} status
 * @property {number} height From 0 on the ground to 1 at the top.
 * @property {number} rounds
 * @property {number} [cp]
 * @property {number} [heldBy] The rescuer's place in the party.
 * @property {boolean} [byHand] Whether they are held by hand, and not by rope.
 * @property {boolean} [hasOwnRope] Whether a rope hangs to them from the top.
 * @property {boolean} [onLine] Whether they climb the party's fixed line.
 * @property {boolean} [isBelayed] Whether they are on a safety line.
 * @property {boolean} [hasRope] Whether they carry one.
 * @property {boolean} [onLedge]
 * @property {boolean} [isOvertaken]
 *
 * @typedef {object} Scene
 * @property {Band[]} bands
 * @property {Mark[]} party
 * @property {number} [heightFt]
 * @property {number} [dropFt] The depth of a chasm under the start.
 * @property {number} [lineAt] The height at which a line is fixed.
 * @property {Threat} [threat]
 * @property {boolean} [roped]
 * @property {boolean} [isDark]
 *
 * @typedef {"masonry" | "crag" | "tree" | "building"} Look
 * @typedef {{ look: Look, from: number, to: number, ledgeAt?: number }} Band A section, in shares of the height.
 * @typedef {{ name: string, height: number, descending: boolean }} Threat Its height is from 0 to 1, like a climber's.
 * @typedef {{ x: number, y: number }} Spot
 */
