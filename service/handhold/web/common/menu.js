// A climb's choices as buttons. The service says what there is, who may take it, and what to ask first.

import { button, element } from "./elements.js";
import { formFor } from "./forms.js";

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
export function drawMenu(menu, choose, extras = []) {
  const { countdown, conditions, hints, climbers, choices, suggested } = menu;
  const buttonFor = (/** @type {Choice} */ choice, label = choice.label) => {
    const made = button(label, () => {
      isOpen.delete(`more ${choice.character_id}`);
      choose(choice, formFor(choice.prefix + choice.title, choice), made);
    });
    if (choice.pace) made.ariaPressed = String(Boolean(choice.current));
    return made;
  };
  const choicesOf = (/** @type {string | null} */ id) => choices.filter((each) => each.character_id === id);
  const buttonsOf = (/** @type {string | null} */ id) => {
    const row = (/** @type {Choice[]} */ some) =>
      element("div", { class: "handhold-buttons" }, ...some.map((each) => buttonFor(each)));
    const [first, more] = [true, false].map((primary) => choicesOf(id).filter((each) => each.primary === primary));
    const rows = [row(first.filter((each) => !each.pace)), row(first.filter((each) => each.pace))];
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
  // Next plays a choice as it stands.
  const nextButton = next && buttonFor({ ...next, inputs: null, pace: null }, `Next: ${next.prefix}${next.label}`);
  const clock = countdown && element("p", { class: "handhold-countdown" }, element("b", {}, countdown));
  const reasons = [suggested?.why ?? menu.why_none, ...hints].map((text) => text && element("p", {}, text));
  return [
    ...(conditions.length ? [element("p", {}, conditions.join(" · "))] : []),
    ...groups,
    element("div", { role: "group", "aria-label": "The climb" }, ...buttonsOf(null), ...extras),
    // Both platforms grow upwards, so what comes last stays under the pointer.
    element("div", { class: "handhold-next", role: "group", "aria-label": "Next" }, clock, reasons, nextButton),
  ];
}

/** @type {(key: string, title: string, parts: HTMLElement[]) => HTMLElement} */
function folded(key, title, parts) {
  const made = element("details", { open: isOpen.get(key) }, element("summary", {}, title), ...parts);
  made.addEventListener("toggle", () => isOpen.set(key, made.open));
  return made;
}
