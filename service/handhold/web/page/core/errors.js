/** Errors in the page's own words: a field goes by its label, and never by its name in the API. */

import { Refusal } from "../../common/requests.js";
import { LABELS } from "../forms/fields.js";
import { rollName } from "./rolls.js";

const OUT_OF_DATE = "Someone else has just changed this. Look again, and then choose.";
/** @type {Record<string, string>} */
const REWORDED = { stale_version: OUT_OF_DATE, not_offered: OUT_OF_DATE };
/** @type {Record<string, string>} */
const ROWS = { sections: "Section", consequences: "Consequence", climbers: "Climber" };

/** Puts labels in place of the field names in one of the service's sentences. @param {string} sentence */
function relabelled(sentence) {
  return sentence.replace(/'?\b([a-z]+(?:_[a-z]+)+)\b'?/g, (found, name) => {
    return LABELS.has(name) ? `“${LABELS.get(name)}”` : found;
  });
}

/** `obstacle.sections.1.height_ft` as "Section 2, Height (ft)". @param {string} path */
function labelOf(path) {
  const parts = path.split(".");
  if (parts[0] === "dice") return parts[1] && rollName(parts[1]);
  const rows = parts.map((part, index) => /^\d+$/.test(part) && `${ROWS[parts[index - 1]] ?? "Item"} ${+part + 1}`);
  const name = parts[parts.length - 1];
  // A choice's form brings labels of its own.
  const label = document.querySelector(`dialog .form-group:has([name="${CSS.escape(name)}"]) label`)?.textContent;
  return [...rows, label ?? LABELS.get(name)].filter(Boolean).join(", ");
}

/** @param {unknown} error */
export function inWords(error) {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  const { code, detail, errors } = error.problem;
  const faults = Object.entries(errors).map(([path, messages]) => {
    const label = code === "too_much_work" ? "" : labelOf(path);
    return `${label ? `${label}: ` : ""}${messages.join(" ")}`;
  });
  const words = faults.length ? faults.join(" ") : detail;
  return REWORDED[code] ?? relabelled(words);
}
