/** Labelled controls made from a list of fields, and read back as the values that the API takes. */

import { h } from "./dom.js";
import { inWords } from "./notice.js";
import { recall, remember } from "./saved.js";

/** @import { Child } from "./dom.js" */
/** @import { Values } from "./types.js" */
/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"number" | "text" | "password" | "checkbox" | [value: string, label: string][]} kind
 * @property {string} [blank] What leaving it empty means.
 * @property {boolean} [required]
 * @property {boolean} [wide]
 */

const SETTLE_MS = 120;

/** @param {Field} field */
function controlFor({ name, kind, blank, required }) {
  if (typeof kind === "string")
    return h("input", { name, type: kind, placeholder: blank, required, autocomplete: "off" });
  return h("select", { name }, ...kind.map(([value, label]) => h("option", { value }, label)));
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function readControl(control) {
  if (control.type === "checkbox" && "checked" in control) return control.checked;
  if (control.value.trim() === "") return null;
  return control.type === "number" ? Number(control.value) : control.value.trim();
}

/** @param {string} legend @param {Field[]} fields @param {Values} values @param {string} [draft] Saves it as typed. */
export function group(legend, fields, values = {}, draft) {
  const controls = fields.map(controlFor);
  const labels = fields.map(({ label, kind, wide }, index) => {
    const look = `${kind === "checkbox" ? "tick" : "field"}${wide ? " wide" : ""}`;
    // Without this, a select's name would take in its options.
    controls[index].ariaLabel = label;
    return h("label", { class: look }, h("span", {}, label), controls[index]);
  });
  const node = h("fieldset", {}, legend && h("legend", {}, legend), h("div", { class: "fields" }, labels));

  /** @returns {Values} */
  const read = () => Object.fromEntries(controls.map((control) => [control.name, readControl(control)]));
  const save = () => draft && remember(draft, read());

  /** @param {Values} given */
  function write(given) {
    for (const control of controls) {
      const value = given[control.name];
      if (control instanceof HTMLSelectElement) {
        control.value = String(value ?? "");
        control.selectedIndex = Math.max(0, control.selectedIndex);
      } else if (control.type === "checkbox") control.checked = Boolean(value);
      else control.value = String(value ?? "");
    }
  }

  write(draft ? recall(draft, values) : values);
  const first = read();
  node.addEventListener("input", save);
  return {
    node,
    read,
    /** @param {Values} given */
    write(given) {
      write(given);
      save();
    },
    /** A merge patch of what was edited, or undefined if nothing was. */
    changes() {
      const changed = Object.entries(read()).filter(([name, value]) => value !== first[name]);
      return changed.length ? Object.fromEntries(changed) : undefined;
    },
    /** @param {boolean} isShown */
    show(isShown) {
      node.hidden = node.disabled = !isShown;
    },
  };
}

/**
 * A form that asks again whenever it is edited, and shows only the latest answer.
 * @template T
 * @param {Child[]} children @param {() => Promise<T>} ask
 * @param {(answer: T) => string} show Returns the answer in one line.
 */
export function liveForm(children, ask, show) {
  const form = h("form", { class: "panel stack" }, children);
  const error = h("p", { class: "error", role: "alert" });
  // On a phone the answer lies below the form, so a line of it rides along.
  const glance = h("p", { class: "glance", "aria-hidden": "true" });
  form.append(glance);
  let [asked, timer] = [0, 0];

  async function update() {
    const mine = ++asked;
    try {
      const faulty = form.querySelector("input:invalid");
      if (faulty instanceof HTMLInputElement) throw new Error(`${faulty.ariaLabel}: ${faulty.validationMessage}`);
      const answer = await ask();
      if (mine !== asked) return;
      error.textContent = "";
      glance.textContent = show(answer);
    } catch (refusal) {
      if (mine === asked) error.textContent = glance.textContent = inWords(refusal, form);
    }
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, SETTLE_MS);
  });
  return { form, error, update };
}
