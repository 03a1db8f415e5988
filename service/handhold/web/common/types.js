// Names for Handhold's replies. "handhold-api" is generated from the OpenAPI spec when the types are checked.
// This folder is under the table page, the Foundry module and the Roll20 userscript, and imports from none of them.

/**
 * @typedef {import("handhold-api").components["schemas"]} Schemas
 * @typedef {Schemas["Choice"]} Choice
 * @typedef {Schemas["Choices"]} Menu What one caller may do now.
 * @typedef {Schemas["Climb"]} Climb
 * @typedef {Schemas["Input"]} Input A field that a person may add to a choice, in JSON Schema.
 * @typedef {Pick<Schemas["Problem"], "status" | "code" | "detail" | "errors" | "roll">} Problem
 * @typedef {Schemas["System"]} System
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
