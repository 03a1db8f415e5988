/** Taking one of the service's choices: its question or its form first, if it has one. */

import { ask, confirmed } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { spoken } from "../../core/words.js";
import { changesTo, filledIn, group } from "../../forms/group.js";
import { addClimber } from "./newcomer.js";
import { undoLast } from "./undo.js";

/** @import { Control } from "../../core/button.js" */
/** @import { Choice } from "../../core/types.js" */
/** @import { Field } from "../../forms/group.js" */
/** @import { Table } from "../table/table.js" */
/**
 * @typedef {{ title: string, type: string, description?: string, default?: unknown, enum?: string[] }} Input
 * @typedef {{ required?: string[], properties: Record<string, Input> }} Inputs
 */

/** @param {string} name @param {Input} input @param {boolean} required @returns {Field} */
function fieldFor(name, { title: label, type, description: hint, default: usual, enum: values }, required) {
  const shared = { name, label, hint, required };
  if (type === "boolean") return { ...shared, kind: "checkbox", required: false };
  if (!values) return type === "string" ? { ...shared, kind: "text", wide: true } : { ...shared, kind: "number" };
  const options = usual === undefined && !required ? ["", ...values] : values;
  return { ...shared, kind: options.map((value) => [value, spoken(value) || "As usual"]) };
}

/** Only what has been edited is sent, so that the log tells just what changed. @param {Inputs} inputs */
function formFor({ properties, required = [] }) {
  const inputs = Object.entries(properties);
  const form = group(
    "",
    inputs.map(([name, input]) => fieldFor(name, input, required.includes(name))),
    Object.fromEntries(inputs.map(([name, input]) => [name, input.default])),
  );
  const changes = changesTo(form);
  const needed = () => Object.fromEntries(required.map((name) => [name, form.read()[name]]));
  return { node: form.node, read: () => filledIn({ ...changes(), ...needed() }) };
}

/** @param {Table} table @param {Choice} choice */
async function take(table, choice) {
  const { action, character_id, inputs, confirm, label } = choice;
  if (action === "undo") return undoLast(table, choice);
  if (action === "entries" && !character_id) return addClimber(table, choice);
  if (!inputs) return (!confirm || (await confirmed(table.titleOf(choice), confirm, label))) && table.play(choice);
  const form = formFor(/** @type {Inputs} */ (inputs));
  const parts = [confirm && h("p", { class: "warning" }, confirm), form.node];
  return ask(table.titleOf(choice), parts, { [label]: () => table.play(choice, form.read()) });
}

/** Whether one press takes it. @param {Choice} choice */
export const isPlain = ({ inputs, confirm }) => !inputs && !confirm;

/** @param {Table} table @param {Choice} choice @returns {Control} */
export function controlFor(table, choice) {
  // The odds go on a line of their own, and no figure is parted from its word.
  const label = choice.label.replace(/: (?=[^:]*%)/, ":\n").replaceAll("% ", "%\u00a0");
  const isPressed = choice.pace ? Boolean(choice.current) : undefined;
  return { id: choice.id, label, isPressed, work: () => take(table, choice) };
}
