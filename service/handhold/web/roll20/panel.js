// The panel's fixed parts, and its dialogs.

import { button, element } from "../common/elements.js";
import { keepPreviewed, valuesIn } from "../common/forms.js";
import { SERVICE } from "./service.js";

const STYLE = `
  .panel, dialog { box-sizing: border-box; padding: 8px 12px; border: 1px solid #777; border-radius: 6px;
    background: #fff; color: #111; color-scheme: light; font: 14px/1.4 sans-serif; overflow-wrap: anywhere; }
  .panel { max-width: 420px; max-height: 80vh; overflow: auto; }
  dialog { width: 460px; }
  dialog .buttons { position: sticky; bottom: -8px; margin: 0; padding: 8px 0; background: #fff; }
  dialog fieldset { margin: 8px 0; border: 1px solid #bbb; }
  dialog:has([name="obstacleId"] :not(:first-child):checked) .handhold-new { display: none; }
  output { position: sticky; bottom: 36px; display: block; height: 11em; padding: 4px 8px; overflow-y: auto;
    background: #eee; white-space: pre-line; }
  output[aria-busy="true"] { color: #888; }
  .view details details { margin-left: 1em; }
  summary { margin-top: 4px; cursor: pointer; }
  .panel > summary { margin: 0; font-weight: bold; }
  p { margin: 8px 0 4px; }
  button, input, select { max-width: 100%; margin: 2px 4px 2px 0; font: inherit; }
  [aria-pressed="true"]::before { content: "✓ " / ""; }
  .handhold-next { position: sticky; bottom: -8px; background: #fff; }
  .handhold-next button { width: 100%; padding: 8px; background: #1d5c3a; color: #fff; font-weight: bold; }
  .view { min-width: 0; margin: 0; padding: 0; border: 0; }
  .form-group { display: grid; grid-template-columns: 2fr minmax(0, 3fr); align-items: center; column-gap: 8px; }
  .hint { grid-column: 1 / -1; margin: 0 0 6px; color: #555; font-size: 12px; }
  .handhold-countdown, [role="status"] { color: #a00; }`;

export const signIn = element("div", {});
export const view = element("fieldset", { class: "view" });
export const chatWarning = element("p", { hidden: true }, "Waiting for Roll20's chat box. Is it popped out?");
export const seatButtons = element("div", { hidden: true });
const statusLine = element("p", { role: "status" });

// Browsers cannot see each other, so by default each posts only what it played. This is not remembered, or every
// tab that was opened later would post everything too.
export const posting = element(
  "select",
  {},
  element("option", { value: "mine" }, "what I press"),
  element("option", { value: "all" }, "every result"),
  element("option", { value: "none" }, "nothing"),
);

// A shadow root keeps Roll20's styles out, and ours in.
const root = element("div", {}).attachShadow({ mode: "open" });

export function showPanel() {
  const title = element("summary", {}, `Handhold at ${new URL(SERVICE).host}`);
  const footer = element("p", {}, element("label", {}, "Post to chat ", posting));
  const parts = [title, statusLine, signIn, view, chatWarning, footer, seatButtons];
  root.append(element("style", {}, STYLE), element("details", { class: "panel", open: true }, ...parts));
  // Roll20 would take typing and pasting in the panel for its own shortcuts.
  for (const type of ["keydown", "keypress", "keyup", "paste"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  // Another service's script may be installed too, so the panels share one column.
  const style = "position: fixed; left: 64px; bottom: 16px; z-index: 10000; max-height: 90vh; overflow: auto";
  const column = document.getElementById("handhold-panels") ?? element("div", { id: "handhold-panels", style });
  document.body.appendChild(column).append(root.host);
}

/** @param {string} text */
export function say(text) {
  if (statusLine.textContent === text) return;
  statusLine.textContent = text;
  if (text) statusLine.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Form} form
 * @returns {Promise<Record<string, any> | null>} Null if the dialog was dismissed.
 */
export async function ask(form) {
  const { title, ok, rows, read } = form;
  const dialog = root.appendChild(element("dialog", { "aria-label": title }));
  const cancel = button("Cancel", () => dialog.close());
  const buttons = element("p", { class: "buttons" }, element("button", { value: "ok" }, ok), cancel);
  dialog.append(element("form", { method: "dialog" }, element("h3", {}, title), ...rows, buttons));
  dialog.showModal();
  keepPreviewed(dialog, form);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "ok" ? read(valuesIn(dialog)) : null;
}
