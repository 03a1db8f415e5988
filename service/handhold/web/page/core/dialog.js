/** Modal questions. */

import { button } from "./button.js";
import { bookmark, h } from "./dom.js";
import { inWords } from "./errors.js";

/** What a dialog's work gives when the person has turned back, so that what they typed is still there. */
export const TURNED_BACK = Symbol("turned back");

let opened = 0;

/**
 * Stays open, with the error in words, while the chosen work throws. Enter chooses the first.
 * @template T
 * @param {string} title @param {Child[]} children @param {Record<string, () => T | Promise<T>>} choices
 * @returns {Promise<T | undefined>} Undefined if it was closed instead.
 */
export function ask(title, children, choices = {}) {
  const [labels, id] = [Object.keys(choices), `question-${++opened}`];
  const error = h("p", { class: "error", role: "alert" });
  const buttons = labels.map((label, index) =>
    h("button", { value: label, class: index ? null : "primary", formnovalidate: index > 0 }, label),
  );
  const leave = button(labels.length ? "Cancel" : "Close", () => dialog.close(), { class: "quiet" });
  const form = h("form", { class: "stack" }, children, error, h("div", { class: "row choices" }, buttons, leave));
  const dialog = h("dialog", { "aria-labelledby": id }, h("h2", { id }, title), form);
  /** @type {Promise<T | undefined> | undefined} */
  let work;

  /** @param {string} label */
  async function choose(label) {
    try {
      const answer = await choices[label]();
      if (answer !== TURNED_BACK) dialog.close();
      return answer;
    } catch (refusal) {
      error.textContent = inWords(refusal);
      error.scrollIntoView({ block: "nearest" });
    }
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const label = event.submitter?.getAttribute("value") ?? labels[0];
    if (form.ariaBusy || !label) return;
    error.textContent = "";
    form.ariaBusy = "true";
    work = choose(label);
    await work;
    form.ariaBusy = null;
  });
  const goBack = bookmark();
  document.body.append(dialog);
  // Otherwise a section's Remove could take the focus, and Enter would press it.
  form.querySelector("input:enabled, select:enabled")?.setAttribute("autofocus", "");
  dialog.showModal();
  // The control that takes the focus may lie far down.
  dialog.scrollTop = 0;
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      goBack();
      // Closing cannot call back a request that is on its way, so the caller still hears how it went.
      resolve(work);
    });
  });
}

/** @param {string} title @param {string} warning @param {string} verb @param {() => unknown} work */
export function confirmThen(title, warning, verb, work) {
  return ask(title, [h("p", {}, warning)], { [verb]: work });
}

/** @param {string} title @param {string} warning @param {string} verb */
export const confirmed = async (title, warning, verb) => Boolean(await confirmThen(title, warning, verb, () => true));

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
