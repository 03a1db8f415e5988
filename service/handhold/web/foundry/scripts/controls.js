// The standings and buttons under a card, drawn by each browser for its own user.

import { button, element } from "../../common/elements.js";
import { formFor } from "../../common/forms.js";
import { drawMenu } from "../../common/menu.js";
import { cardOf, menuOf, newest, newestMessage } from "./cards.js";
import { ask } from "./dialog.js";
import { Problem, report } from "./problems.js";
import { press } from "./relay.js";

/** @import { Choice, Form } from "../../common/types.js" */
/** @import { Card } from "./types.js" */

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function drawControls(message, html) {
  const card = cardOf(message);
  const content = html.querySelector(".message-content");
  // Foundry draws a private message for everyone if it has rolls, as those of release 1.0.0 do.
  if (!card || !content || !message.isContentVisible) return;
  if (newestMessage(card.climb.id)?.id === message.id) content.append(controlsOf(message, card));
  // The style sheet hides this for as long as the card is the newest.
  const back = button("Undo back to here", (pressed) => whileBusy(pressed, undoBackTo(card.climb)));
  if (game.user.isGM) content.append(element("div", { class: "handhold-aside" }, back));
}

/** @param {ChatMessage} message A new one. */
export function removeOlderControls(message) {
  const climbId = cardOf(message)?.climb.id;
  if (!climbId) return;
  /** @type {ParentNode} */
  // @ts-expect-error Foundry 14 can detach the chat log into a window of its own. The published types stop at 13.
  const windows = foundry.applications.detached ?? document;
  for (const controls of windows.querySelectorAll(`.handhold-controls[data-climb="${CSS.escape(climbId)}"]`)) {
    if (controls.getAttribute("data-message") !== message.id) controls.remove();
  }
}

/**
 * @param {ChatMessage} message
 * @param {Card} card
 */
function controlsOf(message, card) {
  const { id, name } = card.climb;
  const onlookers = { climbers: card.menus?.[0]?.climbers ?? [], choices: [], suggested: null, summary: "" };
  const menu = menuOf(card, game.user) ?? onlookers;
  const refresh = button("Refresh", (pressed) => whileBusy(pressed, press(id, null)));
  return element(
    "div",
    { class: "handhold-controls", "data-climb": id, "data-message": message.id ?? "" },
    element("strong", {}, name),
    card.menus?.length ? "" : element("p", {}, "Press Refresh to see where everyone is, and what they can do."),
    ...drawMenu(menu, (choice, form, pressed) => whileBusy(pressed, choose(id, choice, form))),
    element("div", { class: "handhold-aside" }, refresh),
  );
}

/** @type {(pressed: HTMLButtonElement, job: Promise<void>) => Promise<void>} */
async function whileBusy(pressed, job) {
  pressed.disabled = true;
  await job.catch(report);
  pressed.disabled = false;
}

/** @type {(climbId: string, choice: Choice, form: Form | null) => Promise<void>} */
async function choose(climbId, { id, action, body }, form) {
  const input = form ? await ask(form) : {};
  if (!input) return;
  const now = menuOf(newest(climbId).card, game.user)?.choices.find((each) => each.id === id);
  if (JSON.stringify(now?.body) !== JSON.stringify(body)) {
    throw new Problem("The climb moved on while the dialog was open, so nothing was changed. Try again.");
  }
  await press(climbId, { action, body: { ...body, ...input } });
}

/** @param {Card["climb"]} climb As an earlier card has it. */
async function undoBackTo({ id, name, version }) {
  const body = { back_to: version, expected_version: newest(id).card.climb.version };
  const form = formFor("Undo", { inputs: null, confirm: `Take back all that was played on ${name} after this card?` });
  if (form && (await ask(form))) await press(id, { action: "undo", body });
}
