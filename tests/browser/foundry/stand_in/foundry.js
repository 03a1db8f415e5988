// One user's browser in a Foundry world, with as much of the API as the module uses. The test gives `world`.

import { ChatMessage, Die, detached, privacyMethods, Roll } from "./chat.js";
import { DialogV2 } from "./dialog.js";
import { on, toOthers } from "./network.js";
import { diceSoNice, gurpsSystem } from "./packages.js";
import { fromUuidSync, TokenDocument, tokens } from "./tokens.js";

const { generation, userId, hasDiceSoNice } = globalThis.world;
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
const values = new Map(Object.entries(globalThis.world.settings));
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

const users = new Map(["gm", "ann", "bob"].map((id) => [id, { id, name: id, isGM: id === "gm", active: true }]));
users.players = [...users.values()].filter((user) => !user.isGM);
const contents = [];

function notify(html) {
  document.getElementById("notifications").appendChild(document.createElement("li")).innerHTML = html;
}

Object.assign(globalThis, {
  CONFIG: { Dice: { termTypes: { Die }, terms: { d: Die } } },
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
    applications: { api: { DialogV2 }, ...(generation >= 14 && { detached }) },
    utils: {
      fromUuidSync,
      escapeHTML: (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`),
      randomID: (length = 16) => Array.from({ length }, () => Math.floor(Math.random() * 36).toString(36)).join(""),
    },
  },
});

if (tokens[0].actor.system.attributes) gurpsSystem();
if (hasDiceSoNice) diceSoNice();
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
