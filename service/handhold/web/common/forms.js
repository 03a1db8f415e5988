// What a choice asks before it is played, and what a dialog does with a form.

import { element, inputRow, selectRow } from "./elements.js";

/**
 * @param {string} title
 * @param {Pick<Choice, "inputs" | "confirm">} choice
 * @returns {Form | null} Null if there is nothing to ask.
 */
export function formFor(title, { inputs, confirm }) {
  if (!inputs && !confirm) return null;
  const fields = Object.entries(inputs?.properties ?? {});
  const isRequired = (/** @type {string} */ name) => inputs?.required?.includes(name) ?? false;
  const rows = fields.map(([name, input]) => rowFor(name, input, isRequired(name)));
  return {
    title,
    ok: inputs ? "OK" : "Yes",
    rows: confirm ? [element("p", {}, confirm), ...rows] : rows,
    read(values) {
      const given = fields.filter(([name, input]) => isRequired(name) || isChanged(values[name], input));
      return Object.fromEntries(given.map(([name]) => [name, values[name]]));
    },
  };
}

/** @type {(value: unknown, input: Input) => boolean} */
const isChanged = (value, input) => value !== null && value !== "" && value !== (input.default ?? false);

/** @type {(name: string, input: Input, required: boolean) => HTMLElement} */
function rowFor(name, { title, type, default: value, minimum, maximum, maxLength, enum: allowed }, required) {
  if (allowed) {
    const options = allowed.map((each) => [each, each.replaceAll("_", " ")]);
    return selectRow(title, name, value === undefined && !required ? [["", ""], ...options] : options, String(value));
  }
  if (type === "boolean") return inputRow(title, { type: "checkbox", name, checked: value });
  if (type === "integer") return inputRow(title, { type: "number", name, value, required, min: minimum, max: maximum });
  return inputRow(title, { type: "text", name, value, required, maxlength: maxLength });
}

/**
 * @param {HTMLElement} dialog
 * @returns {Record<string, any>} What has been entered. An empty number is null.
 */
export function valuesIn(dialog) {
  const fields = [...dialog.querySelectorAll("input"), ...dialog.querySelectorAll("select")];
  return Object.fromEntries(fields.map((field) => [field.name, fieldValue(field)]));
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  return field.value;
}

/**
 * Odds can take a second or two, so they are asked for one at a time, and only for the latest change.
 * @param {HTMLElement} dialog
 * @param {Form} form
 */
export function keepPreviewed(dialog, { read, preview }) {
  const output = dialog.querySelector("output");
  if (!output || !preview) return;
  let asked = Promise.resolve();
  const update = () => {
    output.ariaBusy = "true";
    const mine = asked.then(async () => {
      if (mine !== asked || !output.isConnected) return;
      const { summary } = await preview(read(valuesIn(dialog))).catch((error) => ({ summary: error.message }));
      if (mine === asked) Object.assign(output, { textContent: summary, ariaBusy: "false" });
    });
    asked = mine;
  };
  dialog.addEventListener("input", update);
  update();
}
