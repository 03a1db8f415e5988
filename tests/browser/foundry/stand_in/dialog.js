// `DialogV2.input`. Unlike Foundry's it does not clean its content, so a name that was not escaped would show.

const fieldValue = (field) => {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  return field.value;
};

export const DialogV2 = {
  input: ({ content, ok }) =>
    new Promise((resolve) => {
      const dialog = document.body.appendChild(document.createElement("dialog"));
      dialog.innerHTML = `<form method="dialog">${content}<button value="ok">${ok.label}</button></form>`;
      dialog.onclose = () => {
        const fields = [...dialog.querySelectorAll("[name]")].map((field) => [field.name, fieldValue(field)]);
        dialog.remove();
        resolve(dialog.returnValue === "ok" ? Object.fromEntries(fields) : null);
      };
      dialog.showModal();
    }),
};
