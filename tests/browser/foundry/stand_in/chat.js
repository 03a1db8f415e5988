// Rolls and chat messages. Every message reaches every browser, which decides what to show.

import { on, toAll } from "./network.js";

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
    toAll("createMessage", message);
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
    toAll("updateMessage", { id: this.id, flags: merged(this.flags, { [scope]: { [key]: value } }) });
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

function render(message) {
  // A whisper with rolls is drawn for everyone, with a row of question marks for each roll.
  if (!message.isContentVisible && !message.rolls.length) return;
  const item = Object.assign(document.createElement("li"), { id: message.id, className: "chat-message" });
  const content = message.isContentVisible ? message.content : "<p>???</p>".repeat(message.rolls.length);
  item.innerHTML = `<div class="message-content">${content}</div>`;
  Hooks.callAll("renderChatMessageHTML", message, item, {});
  const old = log.ownerDocument.getElementById(message.id);
  if (old) old.replaceWith(item);
  else log.append(item);
}

on("createMessage", (data) => {
  const message = Object.assign(new ChatMessage(), data);
  game.messages.contents.push(message);
  render(message);
  Hooks.callAll("createChatMessage", message, {}, data.authorId);
});

on("updateMessage", (changes) => render(Object.assign(game.messages.get(changes.id), changes)));
