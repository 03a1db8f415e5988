// What this module alone reads from Handhold's replies, and what it keeps in the world.

/**
 * @typedef {{rendered: {html: string}, rolls?: Schemas["Roll"][]}} Result A fast-forward's digest has no rolls.
 * @typedef {"public" | "gm" | "blind" | "self"} Privacy
 * @typedef {{token: TokenDocument, character: Schemas["ImportedCharacter"]}} Member
 */

/**
 * @typedef {object} Anchor Ties a climber to a token.
 * @property {string} characterId
 * @property {string} tokenUuid
 * @property {number} startElevation The token's when the climber began, in the scene's units.
 * @property {number} startFt The climber's altitude then.
 * @property {number | null} shownFt The altitude that the token was last put at. Null if Foundry stopped that move.
 * @property {number} damage The climber's, in all.
 * @property {number[]} unapplied The wounds among it that the actor has yet to take, oldest first.
 */

/**
 * @typedef {object} KeptClimb What the world knows of a climb. Any player can read it.
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {boolean} isActive
 * @property {boolean} hidden
 * @property {Privacy} privacy Of its cards.
 * @property {string | null} obstacleId
 * @property {string | null} hostId The GM whose browser last played it, and so has the token.
 * @property {Anchor[]} anchors
 * @property {number} riseFt For Cairn, whose obstacles have no height. Below 0 for a descent.
 */

/**
 * @typedef {object} Order A press of a button.
 * @property {string} choiceId
 * @property {number} [version] Of the menu that the button was drawn from.
 * @property {Record<string, unknown>} [inputs]
 * @property {string} [tokenUuid] Of the newcomer whom it adds.
 */

/**
 * @callback Caller
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path After `/v1/`.
 * @param {object} [body]
 * @param {string} [key] The Idempotency-Key of a POST. By default, a new one.
 * @returns {Promise<any>}
 */
