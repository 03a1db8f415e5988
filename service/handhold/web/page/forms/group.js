/** Labelled controls made from a list of fields, and read back as the values that the API takes. */

import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"number" | "text" | "password" | "checkbox" | [value: string, label: string][]} kind
 * @property {string} [blank] What leaving it empty means.
 * @property {string | Record<string, string>} [hint] What it does, or what each of its options does.
 * @property {boolean} [required]
 * @property {boolean} [wide]
 * @property {boolean} [optional] For a checkbox: it reads null, and so is left to the service, until it is touched.
 * @property {[least: number, most: number]} [range] For a number that the service does not see as it is typed.
 */

let hinted = 0;

/** @param {Field} field */
function controlFor({ name, label, kind, blank, required, range }) {
  // Without its own label, a control's name would take in its options and its hint.
  const shared = { name, "aria-label": label };
  if (typeof kind !== "string")
    return h("select", shared, ...kind.map(([value, text]) => h("option", { value }, text)));
  const bounds = range && { min: range[0], max: range[1], step: "any" };
  return h("input", { ...shared, ...bounds, type: kind, placeholder: blank, required, autocomplete: "off" });
}

/** @param {Field} field */
function labelled(field) {
  const { label, kind, blank, hint, wide, optional } = field;
  const [control, help] = [controlFor(field), h("small", { id: `hint-${++hinted}` })];
  if (hint) control.setAttribute("aria-describedby", help.id);
  const look = `${kind === "checkbox" ? "tick" : "field"}${wide || hint ? " wide" : ""}`;
  const node = h("label", { class: look }, h("span", {}, label), control, hint && help);
  let isGiven = false;

  function explain() {
    help.textContent = (typeof hint === "object" ? hint[control.value] : hint) ?? "";
  }

  function read() {
    if (control.type === "checkbox" && "checked" in control) return optional && !isGiven ? null : control.checked;
    if (control.value.trim() === "") return null;
    return control.type === "number" ? Number(control.value) : control.value.trim();
  }

  /** @param {unknown} value */
  function write(value) {
    isGiven = value !== null && value !== undefined;
    if (control instanceof HTMLSelectElement) {
      control.value = String(value ?? "");
      control.selectedIndex = Math.max(0, control.selectedIndex);
    } else if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = String(value ?? "");
    explain();
  }

  /** Shows what the service made of a field that was left to it. @param {unknown} value */
  function suggest(value) {
    const pick = read() === null ? value : null;
    if (control instanceof HTMLSelectElement) {
      const [[, usual], ...options] = kind;
      const named = options.find(([each]) => each === String(pick));
      control.options[0].text = named ? `${usual} (${named[1]})` : usual;
    } else if (kind !== "checkbox") control.placeholder = String(pick ?? blank ?? "");
    else if (!isGiven) control.checked = Boolean(pick);
  }

  control.addEventListener("input", () => {
    isGiven = true;
    explain();
  });
  return { name: field.name, node, control, read, write, suggest };
}

/** @param {string} legend @param {(Field | false)[]} fields @param {Values} values */
export function group(legend, fields, values = {}) {
  const parts = fields.filter((field) => field !== false).map(labelled);
  const labels = parts.map((part) => part.node);
  const node = h("fieldset", {}, legend && h("legend", {}, legend), h("div", { class: "fields row" }, labels));

  /** @param {Values} given */
  function write(given) {
    for (const part of parts) part.write(given[part.name]);
  }

  write(values);
  return {
    node,
    write,
    /** @param {Values} picks */
    suggest(picks) {
      for (const part of parts) part.suggest(picks[part.name]);
    },
    /** @returns {Values} */
    read: () => Object.fromEntries(parts.map((part) => [part.name, part.read()])),
    /** @param {string} name @param {() => void} listener It runs before those of the form around it. */
    onEdit(name, listener) {
      parts.find((part) => part.name === name)?.control.addEventListener("input", listener);
    },
    /** @param {boolean} isShown */
    show(isShown) {
      node.hidden = node.disabled = !isShown;
    },
  };
}

/**
 * Fields that few people need. They open when given a value, so that none is in force out of sight.
 * @param {string} title @param {Field[]} fields
 */
export function folded(title, fields) {
  const inside = group("", fields);
  const node = h("details", { class: "fold" }, h("summary", {}, title), inside.node);

  /** @param {Values} given */
  function write(given) {
    inside.write(given);
    node.open ||= Object.values(inside.read()).some((value) => value !== null && value !== 0);
  }
  return { ...inside, node, write };
}

/**
 * A dialog that asks for one field.
 * @template T
 * @param {string} title @param {Field} field @param {string} verb @param {(given: Values) => T | Promise<T>} work
 */
export function askFor(title, field, verb, work, values = {}) {
  const typed = group("", [field], values);
  return ask(title, [typed.node], { [verb]: () => work(typed.read()) });
}

/** Keeps what is typed into an editor across visits. @template {Editor} E @param {string} key @param {E} editor */
export function drafted(key, editor) {
  editor.write({ ...editor.read(), ...recall(key, {}) });
  editor.node.addEventListener("input", () => remember(key, editor.read()));
  return editor;
}

/** Gives a function for the merge patch of what has been edited since, or undefined. @param {Editor} editor */
export function changesTo(editor) {
  const first = editor.read();
  return () => {
    const now = Object.entries(editor.read());
    const changed = now.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(first[name]));
    return changed.length ? Object.fromEntries(changed) : undefined;
  };
}

/** Tells the form around an element that code has changed it, as typing would have. @param {Element} element */
export const edited = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/** @param {Values} values */
export const filledIn = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
