// One user's browser in a Foundry world, with as much of the API as the module uses. The test gives `world`.

import { ChatMessage, privacyMethods, Roll } from "./chat.js";
import { DialogV2 } from "./dialog.js";
import { on, toAll, toOthers } from "./network.js";

const { generation, userId, units } = globalThis.world;
const manifest = await (await fetch("modules/handhold/module.json")).json();

// As on a plain-http page.
delete Crypto.prototype.randomUUID;

const hooks = [];
const addHook = (name, call) => hooks.push({ name, call });
const Hooks = {
  on: addHook,
  once: addHook,
  callAll(name, ...details) {
    for (const hook of hooks) if (hook.name === name) hook.call(...details);
  },
};

// Foundry 14 still has the old privacy setting, which stays public whatever the user picks.
const registered = new Map([["core.rollMode", { default: "publicroll" }]]);
if (generation >= 14) registered.set("core.messageMode", { default: "public" });
const values = new Map();
const settings = {
  registered,
  values,
  register: (scope, key, config) => registered.set(`${scope}.${key}`, config),
  get: (scope, key) => values.get(`${scope}.${key}`) ?? registered.get(`${scope}.${key}`).default,
  async set(scope, key, value) {
    const { scope: reach = "client", onChange } = registered.get(`${scope}.${key}`);
    values.set(`${scope}.${key}`, value);
    if (reach !== "client") toOthers("setting", [`${scope}.${key}`, value]);
    await onChange?.(value);
  },
};
on("setting", ([key, value]) => values.set(key, value));

class TokenDocument {
  constructor({ sheet, owner, ...data }, index) {
    Object.assign(this, { elevation: 0, hidden: false, uuid: `Scene.cliff.Token.${index}` }, data);
    this.parent = { grid: { units } };
    this.actor = {
      uuid: `Actor.${index}`,
      toObject: () => structuredClone(sheet),
      testUserPermission: (user, level) => level === "OWNER" && (user.isGM || user.id === owner),
    };
  }

  async update(changes) {
    if (!this.actor.testUserPermission(game.user, "OWNER")) throw new Error("Not this user's token.");
    toAll("updateToken", { uuid: this.uuid, ...changes });
  }
}
const tokens = globalThis.world.tokens.map((data, index) => new TokenDocument(data, index));
const fromUuidSync = (uuid) => tokens.find((token) => token.uuid === uuid) ?? null;
on("updateToken", (changes) => Object.assign(fromUuidSync(changes.uuid), changes));

const users = new Map(["gm", "ann", "bob"].map((id) => [id, { id, isGM: id === "gm", active: true }]));
const contents = [];

function notify(html) {
  document.getElementById("notifications").appendChild(document.createElement("li")).innerHTML = html;
}

Object.assign(globalThis, {
  Hooks,
  Roll,
  TokenDocument,
  tokens,
  ChatMessage: Object.assign(ChatMessage, privacyMethods(generation)),
  canvas: { tokens: { controlled: tokens.map((document) => ({ document })) } },
  ui: { notifications: { warn: notify } },
  game: {
    release: { generation },
    world: { id: "fortress" },
    user: users.get(userId),
    users,
    settings,
    messages: { contents, get: (id) => contents.find((message) => message.id === id) },
    socket: { on, emit: manifest.socket ? toOthers : () => {} },
  },
  foundry: {
    applications: { api: { DialogV2 } },
    utils: {
      fromUuidSync,
      escapeHTML: (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`),
      randomID: (length = 16) => Array.from({ length }, () => Math.floor(Math.random() * 36).toString(36)).join(""),
    },
  },
});

for (const path of manifest.styles) {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: `modules/handhold/${path}` }),
  );
}
for (const path of manifest.esmodules) await import(`./modules/handhold/${path}`);
Hooks.callAll("init");
const controls = { tokens: { tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const tool of Object.values(controls.tokens.tools).filter(({ visible }) => visible)) {
  const button = document.getElementById("controls").appendChild(document.createElement("button"));
  Object.assign(button, { textContent: tool.title, onclick: (event) => tool.onChange(event, true) });
}
Hooks.callAll("ready");
document.body.classList.add("ready");
