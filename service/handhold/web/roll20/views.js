// What the panel shows: the list of climbs, or one climb with its buttons.

import { button, element } from "../common/elements.js";
import { drawMenu } from "../common/menu.js";
import { announce } from "./chat.js";
import { startClimb, undoBack } from "./gm.js";
import { ask, posting, say, view } from "./panel.js";
import { enqueue, follow, post } from "./seat.js";

/**
 * @param {Seat} now
 * @param {Climb[]} climbs
 */
export function drawList(now, climbs) {
  const choices = climbs.map((climb) => jobButton(nameOf(climb), () => enqueue(() => follow(climb.id))));
  const starts = [
    jobButton("Start a GURPS climb…", () => startClimb(now, "cp")),
    jobButton("Start a Cairn climb…", () => startClimb(now, "tgs")),
  ];
  view.replaceChildren(
    element("p", {}, climbs.length ? "Choose a climb to follow." : "No climb is under way."),
    ...choices,
    element("p", {}, ...(now.role === "gm" ? starts : [])),
  );
}

/**
 * @param {Seat} now
 * @param {Climb} climb
 * @param {Menu} menu
 */
export function drawClimb(now, climb, menu) {
  /** @type {Parameters<typeof drawMenu>[1]} */
  const choose = async ({ id }, form) => {
    const input = form ? await ask(form) : {};
    if (!input) return;
    post(now, `climbs/${climb.id}/choices/${id}`, { ...input, version: menu.version, with_climb: true }, (taken) => {
      if (posting.value === "mine") announce(taken.result, taken.menu.climb);
      drawClimb(now, taken.menu.climb, taken.menu);
    });
  };
  const canUndo = menu.choices.some(({ action }) => action === "undo");
  const back = canUndo ? [jobButton("Undo back to…", () => undoBack(now, climb))] : [];
  view.replaceChildren(element("p", {}, element("strong", {}, nameOf(climb))), ...drawMenu(menu, choose, back));
  now.drawn = String(menu.version);
}

/** @param {Climb} climb */
const nameOf = ({ name, hidden }) => (hidden ? `${name} (hidden)` : name);

/**
 * @param {string} label
 * @param {() => Promise<void>} job
 */
function jobButton(label, job) {
  return button(label, () => job().catch((error) => say(error.message)));
}
