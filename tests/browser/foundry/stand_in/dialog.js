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

export const DialogV2 = {
  input: ({ content, ok, classes = [], render }) =>
    new Promise((resolve) => {
      const dialog = document.body.appendChild(document.createElement("dialog"));
      dialog.innerHTML = `<form method="dialog">${htmlOf(content)}<button value="ok">${ok.label}</button></form>`;
      dialog.onclose = () => {
        const fields = [...dialog.querySelectorAll("[name]")].map((field) => [field.name, fieldValue(field)]);
        dialog.remove();
        resolve(dialog.returnValue === "ok" ? Object.fromEntries(fields) : null);
      };
      dialog.classList.add(...classes);
      dialog.showModal();
      render?.(new Event("render"), { element: dialog });
    }),
};
