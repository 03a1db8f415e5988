// Forms as Foundry's dialogs.

import { element } from "../../common/elements.js";
import { keepPreviewed } from "../../common/forms.js";

/**
 * @param {import("../../common/types.js").Form} form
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
    render: (/** @type {Event} */ _event, /** @type {{element: HTMLElement}} */ dialog) =>
      keepPreviewed(dialog.element, form),
  });
  return values ? form.read(values) : null;
}
