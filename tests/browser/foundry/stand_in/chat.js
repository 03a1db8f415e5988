// Rolls and chat messages. Every message reaches every browser, which decides what to show.

import { on, saved, toAll } from "./network.js";

export class Die {}

export class Roll {
  terms = [];

  static fromData(data) {
    if (!data.evaluated || !data.terms.every((term) => term.evaluated)) throw new Error("The roll is not evaluated.");
    return Object.assign(new Roll(), data);
  }
}

function applyMode(data, mode) {
  const gms = [...game.users.values()].filter((user) => user.isGM).map((user) => user.id);
  const whisper = { public: [], ic: [], gm: gms, blind: gms, self: [game.user.id] }[mode];
  if (!whisper) throw new Error(`No such mode: ${mode}`);
  return Object.assign(data, { whisper, blind: mode === "blind" });
}

const OLD_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" };

/** Each version has only its own method, so that a module that calls the wrong one fails. */
export const privacyMethods = (generation) =>
  generation >= 14 ? { applyMode } : { applyRollMode: (data, mode) => applyMode(data, OLD_MODES[mode]) };

export class ChatMessage {
  static async create(data) {
    if (data.rolls?.some((roll) => !(roll instanceof Roll))) throw new Error("Rolls must be Roll objects.");
    const message = { rolls: [], whisper: [], ...data, id: foundry.utils.randomID(), authorId: game.user.id };
    Hooks.callAll("preCreateChatMessage", message);
    saved.set("messages", [...game.messages.contents, message]);
    await toAll("createMessage", message);
    return game.messages.get(message.id);
  }

  async delete() {
    saved.set(
      "messages",
      game.messages.contents.filter((each) => each !== this),
    );
    await toAll("deleteMessage", this.id);
  }

  get author() {
    return game.users.get(this.authorId);
  }

  get isContentVisible() {
    const isOwn = this.authorId === game.user.id && !this.blind;
    return !this.whisper.length || this.whisper.includes(game.user.id) || isOwn;
  }

  getFlag(scope, key) {
    return this.flags?.[scope]?.[key];
  }

  async setFlag(scope, key, value) {
    await toAll("updateMessage", { id: this.id, flags: merged(this.flags, { [scope]: { [key]: value } }) });
  }
}

/** An update is merged into the document. Only arrays are replaced whole. */
function merged(old, changes) {
  if (old?.constructor !== Object || changes?.constructor !== Object) return changes;
  return {
    ...old,
    ...Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, merged(old[key], value)])),
  };
}

const log = document.getElementById("chat");

/** Foundry 14 can move the chat log into a window of its own. */
export const detached = {
  detachChat: () => window.open().document.body.append(log),
  querySelectorAll: (selector) =>
    [...new Set([document, log.ownerDocument])].flatMap((each) => [...each.querySelectorAll(selector)]),
};

// `ChatLog.NOTIFY_DURATION`.
const NOTIFY_MS = 5000;

function drawn(message) {
  const item = Object.assign(document.createElement("li"), { className: "chat-message" });
  const content = message.isContentVisible ? message.content : "<p>???</p>".repeat(message.rolls.length);
  item.dataset.messageId = message.id;
  item.innerHTML = `<div class="message-content">${content}</div>`;
  Hooks.callAll("renderChatMessageHTML", message, item, {});
  return item;
}

const inLog = (id) => log.querySelector(`[data-message-id="${id}"]`);

/** A whisper with rolls is drawn for everyone, with a row of question marks for each roll. */
const isVisible = (message) => message.isContentVisible || message.rolls.length > 0;

/** An update posts a message again if it is no longer in the drawn log. */
function render(message) {
  if (inLog(message.id)) inLog(message.id).replaceWith(drawn(message));
  else if (isVisible(message)) log.append(drawn(message));
}

function keep(data) {
  const message = Object.assign(new ChatMessage(), data);
  game.messages.contents.push(message);
  return message;
}

/** The log is drawn before the game is ready. */
export function loadChat() {
  for (const message of (saved.get("messages") ?? []).map(keep)) render(message);
}

on("createMessage", async (data) => {
  const message = keep(data);
  Hooks.callAll("createChatMessage", message, {}, data.authorId);
  // Drawing waits for a template.
  await null;
  render(message);
  if (!log.hidden || !isVisible(message)) return;
  const notice = document.getElementById("chat-notifications").appendChild(drawn(message));
  setTimeout(() => notice.remove(), NOTIFY_MS);
});

on("updateMessage", (changes) => render(Object.assign(game.messages.get(changes.id), changes)));

on("deleteMessage", (id) => {
  const [message] = game.messages.contents.splice(game.messages.contents.indexOf(game.messages.get(id)), 1);
  inLog(id)?.remove();
  Hooks.callAll("deleteChatMessage", message, {});
});
