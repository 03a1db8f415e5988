// A climb's choices as buttons. The service says what there is, who may take it, and what to ask first.

import { button, element } from "./elements.js";
import { formFor } from "./forms.js";

/** @import { Choice, Form, Menu } from "./types.js" */

// With more climbers to play than this, each one's buttons are folded under their standing.
const MOST_UNFOLDED = 2;

/**
 * What this user has opened stays open while others play. A press of their own folds More away again.
 * @type {Map<string, boolean>}
 */
const isOpen = new Map();

/**
 * @param {Menu} menu
 * @param {(choice: Choice, form: Form | null, pressed: HTMLButtonElement) => Promise<void>} choose
 * @param {HTMLElement[]} [extras] The platform's own buttons for the whole climb.
 */
export function drawMenu({ summary, climbers, choices, suggested }, choose, extras = []) {
  const titleOf = (/** @type {Choice} */ { character_id, label }) => {
    const name = climbers.find((each) => each.character_id === character_id)?.name;
    return name && !`${label} `.includes(` ${name} `) ? `${name} – ${label}` : label;
  };
  const buttonFor = (/** @type {Choice} */ choice, label = choice.label) => {
    const made = button(label, () => {
      isOpen.delete(`more ${choice.character_id}`);
      choose(choice, formFor(titleOf(choice), choice), made);
    });
    if (choice.pace) made.ariaPressed = String(Boolean(choice.current));
    return made;
  };
  const choicesOf = (/** @type {string | null} */ id) => choices.filter((each) => each.character_id === id);
  const buttonsOf = (/** @type {string | null} */ id) => {
    const own = choicesOf(id);
    const row = (/** @type {Choice[]} */ some) =>
      element("div", { class: "handhold-buttons" }, ...some.map((each) => buttonFor(each)));
    const more = own.filter((each) => each.inputs || each.confirm);
    const plain = own.filter((each) => !more.includes(each));
    const rows = [row(plain.filter((each) => !each.pace)), row(plain.filter((each) => each.pace))];
    return more.length ? [...rows, folded(`more ${id}`, "More", [row(more)])] : rows;
  };

  // A single choice, such as hauling a comrade, is not worth folding away.
  const played = climbers.filter((climber) => choicesOf(climber.character_id).length > 1);
  const groups = climbers.map((climber) => {
    const { character_id, name, standing } = climber;
    const isFolded = played.length > MOST_UNFOLDED && played.includes(climber);
    const buttons = buttonsOf(character_id);
    const parts = isFolded ? [folded(character_id, standing, buttons)] : [element("p", {}, standing), ...buttons];
    return element("div", { role: "group", "aria-label": name }, ...parts);
  });
  const next = choices.find((each) => each.id === suggested?.id);
  // Next plays a choice as it stands. When there is none, the summary ends by saying why.
  const why = element("p", {}, suggested?.why ?? summary.split("\n").at(-1) ?? "");
  const nextButton = next ? buttonFor({ ...next, inputs: null, pace: null }, `Next: ${titleOf(next)}`) : "";
  return [
    ...groups,
    element("div", { role: "group", "aria-label": "The climb" }, ...buttonsOf(null), ...extras),
    // Both platforms grow upwards, so what comes last stays under the pointer.
    element("div", { class: "handhold-next", role: "group", "aria-label": "Next" }, why, nextButton),
  ];
}

/** @type {(key: string, title: string, parts: HTMLElement[]) => HTMLElement} */
function folded(key, title, parts) {
  const made = element("details", { open: isOpen.get(key) }, element("summary", {}, title), ...parts);
  made.addEventListener("toggle", () => isOpen.set(key, made.open));
  return made;
}
