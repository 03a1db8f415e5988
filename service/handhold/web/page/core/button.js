/** Buttons that do their work once, and say when it fails. */

import { fill, h, refill } from "./dom.js";
import { clearNotice, notice } from "./notice.js";

const STEADY_MS = 400;

/**
 * Ignores presses while its work is under way. It is not disabled, which would lose the keyboard's focus.
 * @param {string} label @param {() => unknown} work @param {Attributes} attributes
 */
export function button(label, work, attributes = {}) {
  const element = h("button", { type: "button", "data-key": label, ...attributes }, label);
  element.addEventListener("click", async (event) => {
    // By the second click of a double click, a fresh button may lie under the pointer.
    if (element.ariaBusy || event.detail > 1) return;
    element.ariaBusy = "true";
    clearNotice();
    try {
      await work();
    } catch (error) {
      notice(error);
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/**
 * Buttons that come and go. One that stays is kept, and so keeps the keyboard's focus and a press that has begun.
 * A label's second line is drawn as a detail.
 * @param {string} look
 */
export function buttonRow(look) {
  const node = h("div", { class: look });
  /** @type {Map<string, Control>} */
  let shown = new Map();

  /** @param {(Control | false | null | undefined)[]} controls */
  function show(controls) {
    shown = new Map(controls.flatMap((control) => (control ? [[control.id ?? control.label, control]] : [])));
    const old = [...node.children];
    const buttons = [...shown].map(([key, { label, look = "", isPressed }]) => {
      const kept = old.find((each) => each.getAttribute("data-key") === key);
      const element = kept ?? button(label, () => shown.get(key)?.work(), { "data-key": key });
      const [name, detail] = label.split("\n");
      if (!kept || kept.textContent !== label) fill(element, name, detail && h("small", {}, `\n${detail}`));
      return Object.assign(element, { className: look, ariaPressed: isPressed?.toString() ?? null });
    });
    if (buttons.length !== old.length || buttons.some((each, at) => each !== old[at])) refill(node, buttons);
  }

  return { node, show };
}

/**
 * A button that this redrawing moves or rewords ignores the pointer for a moment, so that a tap that was meant for
 * what lay there before does nothing.
 * @param {Element} holder @param {() => void} redraw
 */
export function steadily(holder, redraw) {
  /** @param {HTMLElement} each */
  const placeOf = (each) => [each.offsetLeft, each.offsetTop, each.textContent].join();
  const before = new Map([...holder.querySelectorAll("button")].map((each) => [each, placeOf(each)]));
  redraw();
  for (const each of holder.querySelectorAll("button")) {
    if (before.get(each) !== placeOf(each)) each.animate({ pointerEvents: ["none", "none"] }, STEADY_MS);
  }
}
