/** The choices that have no button of their own, behind one that lists them. */

import { button } from "../../core/button.js";
import { ask, closeDialogs } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { editorFor } from "./editors.js";
import { controlFor } from "./take.js";

/** @param {Control} control */
function entry({ label, work }) {
  return button(label, () => {
    closeDialogs();
    return work();
  });
}

/** @param {Table} table @param {string} title @param {Choice[]} choices @returns {Control | false} */
export function moreControl(table, title, choices) {
  const adjustment = choices.find(({ action, inputs }) => action === "adjustments" && inputs);
  const controls = choices.map((choice) => controlFor(table, choice));
  if (adjustment) controls.push(editorFor(table, adjustment));
  const work = () => ask(title, [h("div", { class: "stack tight" }, controls.map(entry))]);
  return controls.length > 0 && { label: "More", work, look: "quiet" };
}
