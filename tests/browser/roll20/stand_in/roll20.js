// Roll20's chat box: sending posts each line of the text area as a message, and empties it.

globalThis.removeChatBox = () => document.getElementById("textchat-input")?.remove();

globalThis.makeChatBox = () => {
  globalThis.removeChatBox();
  const holder = Object.assign(document.createElement("div"), { id: "textchat-input" });
  const box = holder.appendChild(document.createElement("textarea"));
  const send = holder.appendChild(Object.assign(document.createElement("button"), { textContent: "Send" }));
  send.onclick = () => {
    for (const textContent of box.value.split("\n")) {
      const message = Object.assign(document.createElement("div"), { className: "message", textContent });
      document.getElementById("textchat").append(message);
    }
    box.value = "";
  };
  document.body.prepend(holder);
};

globalThis.makeChatBox();
