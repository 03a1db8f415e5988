// `DialogV2`. Foundry cleans content that is a string. It takes a bare <div> as it is, but keeps only its HTML.

// Those of `CONST.ALLOWED_HTML_ATTRIBUTES` that a form needs. `maxlength` is not in that list.
const ALLOWED = new Set("class id for name type value checked selected min max step placeholder required".split(" "));

function htmlOf(content) {
  if (content instanceof HTMLDivElement) {
    if (content.attributes.length) throw new Error("The content must have no attributes.");
    return content.innerHTML;
  }
  const template = Object.assign(document.createElement("template"), { innerHTML: content });
  for (const each of template.content.querySelectorAll("*")) {
    for (const name of each.getAttributeNames()) if (!ALLOWED.has(name)) each.removeAttribute(name);
  }
  return template.innerHTML;
}

const fieldValue = (field) => {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  return field.value;
};

/** A click on a button is handled at the dialog, which prevents the browser's own check of the form. */
const open = ({ content, ok, classes = [], render }, answer) =>
  new Promise((resolve) => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.innerHTML = `<form>${htmlOf(content)}<button type="submit" data-action="ok">${ok.label}</button></form>`;
    const close = (result) => {
      dialog.remove();
      resolve(result);
    };
    dialog.addEventListener("click", (event) => {
      if (!event.target.closest("[data-action=ok]")) return;
      event.preventDefault();
      close(answer(dialog));
    });
    dialog.addEventListener("keydown", (event) => event.key === "Escape" && close(null));
    dialog.classList.add(...classes);
    dialog.show();
    render?.(new Event("render"), { element: dialog });
  });

const valuesIn = (dialog) =>
  Object.fromEntries([...dialog.querySelectorAll("[name]")].map((field) => [field.name, fieldValue(field)]));

export const DialogV2 = {
  prompt: (config) => open(config, () => "ok"),
  input: (config) => open(config, valuesIn),
};
