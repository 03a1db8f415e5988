// What this module alone reads from Handhold's replies, and what it keeps on a card.

/** @import { Climb, Menu } from "../../common/types.js" */

/**
 * @typedef {object} ServiceRoll
 * @property {string} name
 * @property {number} sides
 * @property {number} adds
 * @property {number[] | null} faces
 * @property {number} total
 */

/** @typedef {{rolls?: ServiceRoll[], rendered: {html: string}}} Result A fast-forward has no rolls. */
/** @typedef {{id: string, name: string, format: string, notes: {text: string}[]}} Character */
/** @typedef {"public" | "gm" | "blind" | "self"} Privacy */

/**
 * @typedef {object} Anchor Ties a climber to a token.
 * @property {string} characterId
 * @property {string} tokenUuid
 * @property {number} startElevation The token's when the climb began, in the scene's units.
 * @property {number} startFt The climber's altitude then.
 * @property {number} shownFt The altitude that the token was last put at.
 */

/**
 * @typedef {object} Card A chat message's flag: enough to draw its buttons without calling the service.
 * @property {Pick<Climb, "id" | "name" | "version">} climb
 * @property {(Menu & {userId: string | null})[]} [menus] The GM's, with no user, and each player's. Not before 1.2.0.
 * @property {Anchor[]} anchors
 * @property {number} riseFt For Cairn, whose obstacles have no height. Below 0 for a descent.
 * @property {Privacy} privacy
 */

export {};
