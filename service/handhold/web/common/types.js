// The parts of Handhold's replies that the clients read. /openapi.json has the rest.
// This folder is under the table page, the Foundry module and the Roll20 userscript, and imports from none of them.

/** @typedef {"cp" | "tgs"} System */

/**
 * @typedef {object} Input A field that a person may add to a choice, in JSON Schema.
 * @property {string} title
 * @property {"integer" | "boolean" | "string"} type
 * @property {string | number | boolean} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxLength]
 * @property {string[]} [enum]
 */

/**
 * @typedef {object} Choice
 * @property {string} id
 * @property {string} label
 * @property {string} title The label without its odds.
 * @property {string} prefix Goes before either, wherever it is not drawn under its climber's name.
 * @property {boolean} primary Whether to show it at first sight.
 * @property {string | null} character_id
 * @property {string} action
 * @property {{required?: string[], properties: Record<string, Input>} | null} inputs
 * @property {string | null} confirm
 * @property {string | null} pace
 * @property {boolean} [current]
 */

/**
 * @typedef {object} Menu What one caller may do now: the reply to a climb's `choices`.
 * @property {number} version
 * @property {string | null} countdown
 * @property {string[]} conditions
 * @property {string[]} hints
 * @property {{character_id: string, name: string, standing: string}[]} climbers
 * @property {Choice[]} choices
 * @property {{id: string, why: string} | null} suggested
 * @property {string | null} why_none
 * @property {Climb} [climb] If it was asked for.
 */

/** @typedef {{character_id: string, status: string, altitude_ft: number | null}} Climber */
/** @typedef {{id: string, name: string, version: number, hidden: boolean, climbers: Climber[]}} Climb */
/** @typedef {{preset: string, name: string}} Preset */

/**
 * @typedef {object} Problem What the service says when it refuses.
 * @property {number} status
 * @property {string} code
 * @property {string} detail
 * @property {Record<string, string[]>} errors
 * @property {{name: string, dice: string}} [roll]
 */

/**
 * @typedef {object} Form What a dialog asks.
 * @property {string} title
 * @property {string} ok The label of its button.
 * @property {HTMLElement[]} rows
 * @property {(values: Record<string, any>) => Record<string, any>} read Makes a request's fields of what was entered.
 * @property {(fields: Record<string, any>) => Promise<{summary: string}>} [preview] Says what would follow from them.
 */

export {};
