/** Errors in words, and buttons that show theirs. */

import { Refusal } from "./api.js";
import { fill, h, must } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

export const clearNotice = () => fill(must("#notice"));

/** @param {unknown} error */
export function notice(error) {
  fill(must("#notice"), h("p", {}, inWords(error)), button("Dismiss", clearNotice));
}

/** Names a faulty field by its label, if `form` has it. @param {unknown} error @param {HTMLFormElement} [form] */
export function inWords(error, form) {
  const faults = error instanceof Refusal && error.problem.code === "invalid" ? error.problem.errors : {};
  const told = Object.entries(faults).map(([path, messages]) => {
    const control = form?.querySelector(`[name="${CSS.escape(path.split(".").at(-1) ?? "")}"]:enabled`);
    return control && `${control.closest("label")?.querySelector("span")?.textContent}: ${messages.join(" ")}`;
  });
  if (told.length && told.every(Boolean)) return told.join(" ");
  return error instanceof Error ? error.message : String(error);
}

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
