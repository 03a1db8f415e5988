// Names for Handhold's replies. "handhold-api" is generated from the OpenAPI spec when the types are checked.
// A types.js is no module, so its names are known in every file that is checked with it.
// This folder is under the table page, the Foundry module and the Roll20 userscript, and imports from none of them.

/**
 * @typedef {import("handhold-api").components["schemas"]} Schemas
 * @typedef {Schemas["Character"]} Character
 * @typedef {Schemas["Choice"]} Choice
 * @typedef {Schemas["Choices"]} Menu What one caller may do now.
 * @typedef {Schemas["Climb"]} Climb
 * @typedef {Schemas["Climber"]} Climber
 * @typedef {Schemas["Event"]} ClimbEvent
 * @typedef {Schemas["Input"]} Input A field that a person may add to a choice, in JSON Schema.
 * @typedef {Schemas["System"]} System
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 */

/**
 * @typedef {object} Form What a dialog asks.
 * @property {string} title
 * @property {string} ok The label of its button.
 * @property {HTMLElement[]} rows
 * @property {(values: Record<string, any>) => Record<string, any>} read Makes a request's fields of what was entered.
 * @property {(fields: Record<string, any>) => Promise<{summary: string}>} [preview] Says what would follow from them.
 */
