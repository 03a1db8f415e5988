/** Taking one of the service's choices: its question or its form first, if it has one. */

import { formFor, valuesIn } from "../../../common/forms.js";
import { ask } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { addClimber } from "./newcomer.js";
import { undoLast } from "./undo.js";

/** @param {Table} table @param {Choice} choice */
async function take(table, choice) {
  if (choice.action === "undo") return undoLast(table, choice);
  if (choice.action === "entries" && !choice.character_id) return addClimber(table, choice);
  const [play, form] = [table.taker(choice), formFor(choice.prefix + choice.title, choice)];
  if (!form) return play();
  const fields = h("div", { class: "stack tight" }, form.rows);
  return ask(form.title, [fields], { [choice.title]: () => play(form.read(valuesIn(fields))) });
}

/** @param {Table} table @param {Choice} choice @returns {Control} */
export function controlFor(table, choice) {
  const { id, label, title, pace, current } = choice;
  // The odds go on a line of their own, and no figure is parted from its word.
  const lines = label.replace(`${title}: `, () => `${title}:\n`).replaceAll("% ", "%\u00a0");
  return { id, label: lines, isPressed: pace ? Boolean(current) : undefined, work: () => take(table, choice) };
}
