// Elements and form rows. Whatever a user named goes in only as text.

/** @param {(Child | Child[])[]} children */
export function nodesOf(children) {
  return children.flat().flatMap((child) => (child instanceof Node ? child : child || child === 0 ? `${child}` : []));
}

/**
 * Foundry keeps only the HTML of a dialog's content, so values are set as attributes.
 * @template {Element} E @param {E} made @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function build(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...nodesOf(children));
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => unknown} onPress
 */
export function button(label, onPress) {
  const made = element("button", { type: "button" }, label);
  // A quick service has the next round's button under the pointer before a double click's second half.
  made.addEventListener("click", (event) => event.detail > 1 || onPress(made));
  return made;
}

let fieldCount = 0;

/**
 * @param {string} label
 * @param {HTMLElement} field
 * @param {string} [hint]
 */
function formRow(label, field, hint) {
  field.id = `handhold-field-${fieldCount++}`;
  const parts = [element("label", { for: field.id }, label), element("div", { class: "form-fields" }, field)];
  return element("div", { class: "form-group" }, ...parts, hint && element("p", { class: "hint" }, hint));
}

/** @type {(label: string, attributes: Attributes, hint?: string) => HTMLElement} */
export const inputRow = (label, attributes, hint) => formRow(label, element("input", attributes), hint);

/** @type {(label: string, name: string, checked?: boolean, hint?: string) => HTMLElement} */
export const checkboxRow = (label, name, checked, hint) => inputRow(label, { type: "checkbox", name, checked }, hint);

/**
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Each as its value and its label.
 * @param {string} [chosen] By default, the first.
 * @param {string} [hint]
 */
export function selectRow(label, name, choices, chosen, hint) {
  const options = choices.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  return formRow(label, element("select", { name }, ...options), hint);
}
