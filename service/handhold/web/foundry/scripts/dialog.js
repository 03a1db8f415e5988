// Forms as Foundry's dialogs.

import { element } from "../../common/elements.js";
import { keepPreviewed } from "../../common/forms.js";

/**
 * @param {Form} form
 * @returns {Promise<Record<string, any> | null>} Null if the dialog was dismissed.
 */
export async function ask(form) {
  const values = await foundry.applications.api.DialogV2.input({
    window: { title: form.title },
    position: { width: 480 },
    classes: ["handhold-dialog"],
    // Foundry cleans content that is a string, and that strips `maxlength`.
    content: element("div", {}, ...form.rows),
    ok: { label: form.ok },
    render: (/** @type {Event} */ _event, /** @type {{element: HTMLElement}} */ dialog) => {
      keepPreviewed(dialog.element, form);
      checkBeforeSubmit(dialog.element);
    },
  });
  return values ? form.read(values) : null;
}

/**
 * Foundry submits as soon as the click reaches the dialog, before the browser would check the fields. Enter is a click too.
 * @param {HTMLElement} dialog
 */
function checkBeforeSubmit(dialog) {
  dialog.querySelector("[data-action=ok]")?.addEventListener("click", (event) => {
    const shown = [...dialog.querySelectorAll("input")].filter((field) => field.checkVisibility());
    if (shown.every((field) => field.reportValidity())) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
