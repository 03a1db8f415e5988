/** A question that is asked again whenever its form is edited. */

import { isRefusal, Unreachable } from "../core/api.js";
import { h } from "../core/dom.js";
import { inWords } from "../core/errors.js";

const SETTLE_MS = 200;
const RETRY_MS = 3000;

/**
 * Shows only the latest answer, and marks the old one as stale from the first keystroke.
 * @template T
 * @param {HTMLFormElement} form @param {HTMLElement} answers
 * @param {() => Promise<T>} ask @param {(answer: T) => string} show Returns the answer in one line.
 */
export function live(form, answers, ask, show) {
  const error = h("p", { class: "error", role: "alert" });
  // On a phone the answer is often off the screen, so a line of it rides along.
  const glance = h("p", { class: "glance inverse", "aria-hidden": "true" });
  const waiting = h("p", { class: "waiting inverse" }, "Working it out…");
  const node = h("div", { class: "answers" }, waiting, error, answers);
  let [asked, timer] = [0, 0];
  /** @type {Promise<void> | undefined} */
  let latest;

  /** @param {number} mine */
  async function answer(mine) {
    try {
      const faulty = form.querySelector("input:invalid");
      if (faulty instanceof HTMLInputElement) throw new Error(`${faulty.ariaLabel}: ${faulty.validationMessage}`);
      const reply = await ask();
      if (mine !== asked) return;
      error.textContent = "";
      glance.textContent = show(reply);
    } catch (refusal) {
      if (mine !== asked) return;
      error.textContent = glance.textContent = inWords(refusal);
      // What failed once may work the next time, with nothing edited.
      latest = undefined;
      const mayPass = refusal instanceof Unreachable || isRefusal(refusal, "database_away", "rate_limited", "busy");
      if (mayPass) timer = setTimeout(() => node.isConnected && askLater(), RETRY_MS);
    }
    node.ariaBusy = null;
  }

  /** Resolves once the form as it stands has been answered, and says whether that went well. */
  async function settled() {
    clearTimeout(timer);
    latest ??= answer(asked);
    await latest;
    return !error.textContent && !node.ariaBusy;
  }

  function askLater() {
    asked++;
    latest = undefined;
    node.ariaBusy = "true";
    glance.textContent = waiting.textContent;
    clearTimeout(timer);
    timer = setTimeout(settled, SETTLE_MS);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", askLater);
  askLater();
  settled();
  return { node, glance, settled };
}
