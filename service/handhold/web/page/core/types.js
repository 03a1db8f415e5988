/** The types that the page's modules share. */

/**
 * @typedef {Menu & { climb: Climb }} WholeMenu
 * @typedef {Partial<Schemas["ActionResult"]> & { summary: string }} Result Of an action, or of a fast-forward.
 * @typedef {Record<string, unknown>} Values
 * @typedef {{ node: HTMLElement, read: () => Values, write: (values: Values) => void }} Editor
 * @typedef {Editor & { suggest: (picks: Values) => void }} Suggesting
 * @typedef {{ id: string, name: string }} Person
 * @typedef {{ id?: string, label: string, work: () => unknown, look?: string, isPressed?: boolean }} Control
 * @typedef {ReturnType<typeof import("./api.js").client>} Client
 * @typedef {ReturnType<typeof import("../play/table/table.js").tableFor>} Table
 * @typedef {import("./seats.js").Seat} Seat
 * @typedef {import("../forms/group.js").Field} Field
 */
