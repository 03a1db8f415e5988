/** Names for the API's replies. "handhold-api" is generated from the OpenAPI spec when the types are checked. */

/**
 * @typedef {import("handhold-api").components["schemas"]} Schemas
 * @typedef {Schemas["Character"]} Character
 * @typedef {Schemas["Climb"]} Climb
 * @typedef {Schemas["Climber"]} Climber
 * @typedef {Schemas["Event"]} ClimbEvent
 * @typedef {Schemas["Choice"] & Pick<import("../../common/types.js").Choice, "inputs">} Choice
 * @typedef {{ choices: Choice[], climb: Climb } & Schemas["Choices"]} Menu
 * @typedef {Partial<Schemas["ActionResult"]> & { summary: string }} Result Of an action, or of a fast-forward.
 * @typedef {Schemas["Roll"]} Roll
 * @typedef {Climb["system"]} System
 * @typedef {Schemas["CurrentCampaign"]["role"]} Role
 * @typedef {Record<string, unknown>} Values
 * @typedef {{ node: HTMLElement, read: () => Values, write: (values: Values) => void }} Editor
 */

export {};
