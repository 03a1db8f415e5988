// Where a climb's buttons are: on its newest card, and in a window for when that is hidden or deleted.

import { element } from "../../common/elements.js";
import { controlsOf, putAwayButton } from "./buttons.js";
import { cardOf, newestMessage } from "./cards.js";
import { isOpen, keptClimbs } from "./climbs.js";

let isShowing = false;

const visibleClimbs = () => keptClimbs().filter(({ hidden }) => game.user.isGM || !hidden);

/** @type {(message: ChatMessage, html: HTMLElement) => void} */
export function addControls(message, html) {
  if (!cardOf(message) || !message.isContentVisible) return;
  const slot = element("div", { class: "handhold-slot", "data-message": message.id ?? "" });
  fill(slot);
  html.querySelector(".message-content")?.append(slot);
}

export async function showClimbs() {
  if (isShowing) return;
  isShowing = true;
  await foundry.applications.api.DialogV2.prompt({
    window: { title: "Climbs in play" },
    position: { width: 360 },
    classes: ["handhold-dialog"],
    content: element("div", {}, element("div", { class: "handhold-slot" })),
    ok: { label: "Close" },
    render: redraw,
  }).finally(() => {
    isShowing = false;
  });
}

export function redraw() {
  /** @type {ParentNode} */
  // @ts-expect-error Foundry 14 can detach the chat log into a window of its own. The published types stop at 13.
  const windows = foundry.applications.detached ?? document;
  for (const slot of windows.querySelectorAll(".handhold-slot")) fill(slot);
}

/** @param {Element} slot */
function fill(slot) {
  const messageId = slot.getAttribute("data-message");
  const drawn = element("div", {}, ...(messageId ? underCard(game.messages.get(messageId)) : inWindow()));
  // Replacing a button that is being pressed would lose the press.
  const old = slot.firstElementChild?.cloneNode(true);
  if (old instanceof Element) for (const each of old.querySelectorAll(":disabled")) each.removeAttribute("disabled");
  if (!drawn.isEqualNode(old ?? null)) slot.replaceChildren(drawn);
}

/** @param {ChatMessage | undefined} message */
function underCard(message) {
  const card = cardOf(message);
  const kept = visibleClimbs().find(({ id }) => id === card?.id);
  return card && kept && message === newestMessage(card.id) ? [controlsOf(kept, card.version)] : [];
}

function inWindow() {
  const shown = visibleClimbs().filter((kept, place) => place === 0 || isOpen(kept));
  if (!shown.length) return [element("p", {}, "Nobody is climbing.")];
  return shown.map((kept) => controlsOf(kept, 0, ...(game.user.isGM ? [putAwayButton(kept)] : [])));
}
