// The parts of Handhold's replies that this module reads (/openapi.json has the rest), and what it keeps on a card.

/** @typedef {"cp" | "tgs"} System */

/**
 * @typedef {object} Offer Something that may be done now: POST `body` to the climb's `action`.
 * @property {string} action
 * @property {string} label
 * @property {{character_id?: string, expected_version?: number}} body
 */

/**
 * @typedef {object} Climber
 * @property {string} character_id
 * @property {string} name
 * @property {string} status
 * @property {{cp: number} | null} state
 * @property {number | null} altitude_ft
 * @property {Offer[]} actions
 */

/**
 * @typedef {object} Climb
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {boolean} hidden
 * @property {Climber[]} climbers
 * @property {Offer[]} actions
 */

/**
 * @typedef {object} ServiceRoll
 * @property {string} name
 * @property {number} sides
 * @property {number} adds
 * @property {number[] | null} faces
 * @property {number} total
 */

/** @typedef {{rolls: ServiceRoll[], rendered: {html: string}}} Result */
/** @typedef {{id: string, name: string, format: string, notes: {text: string}[]}} Character */
/** @typedef {{id: string, name: string, cp: object | null, tgs: object | null}} Obstacle */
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
 * @property {Climb} climb As the GM sees it.
 * @property {Offer[]} playersOffers What the service offers a players' token.
 * @property {Anchor[]} anchors
 * @property {number} riseFt For Cairn, whose obstacles have no height. Below 0 for a descent.
 * @property {Privacy} privacy
 */

export {};
