// One user's browser in a Foundry world, with as much of the API as the module uses. The test gives `world`.

import { ChatMessage, Die, detached, loadChat, privacyMethods, Roll } from "./chat.js";
import { DialogV2 } from "./dialog.js";
import { emit, on, saved, toAll } from "./network.js";
import { diceSoNice, gurpsSystem } from "./packages.js";
import { fromUuidSync, TokenDocument, tokens } from "./tokens.js";

const { generation, userId, system, hasDiceSoNice } = globalThis.world;
const manifest = await (await fetch("modules/handhold/module.json")).json();

// As on a plain-http page.
delete Crypto.prototype.randomUUID;

const hooks = new Set();
const Hooks = {
  on: (name, call) => hooks.add({ name, call }),
  once: (name, call) => hooks.add({ name, call, once: true }),
  callAll(name, ...details) {
    const called = [...hooks].filter((hook) => hook.name === name);
    for (const hook of called) if (hook.once) hooks.delete(hook);
    return called.map((hook) => hook.call(...details));
  },
  call: (name, ...details) => !Hooks.callAll(name, ...details).includes(false),
};

// Foundry 14 still has the old privacy setting, which stays public whatever the user picks.
const registered = new Map([["core.rollMode", { default: "publicroll" }]]);
if (generation >= 14) registered.set("core.messageMode", { default: "public" });
const values = new Map(Object.entries({ ...saved.get("settings"), ...globalThis.world.settings }));
const settings = {
  registered,
  values,
  register: (scope, key, config) => registered.set(`${scope}.${key}`, config),
  get: (scope, key) => values.get(`${scope}.${key}`) ?? registered.get(`${scope}.${key}`).default,
  async set(scope, key, value) {
    const name = `${scope}.${key}`;
    if ((registered.get(name).scope ?? "client") === "client") return change([name, value]);
    if (!game.user.can("SETTINGS_MODIFY")) throw new Error("This user may not change the world's settings.");
    saved.set("settings", { ...saved.get("settings"), [name]: value });
    await toAll("setting", [name, value]);
  },
};
function change([name, value]) {
  values.set(name, value);
  return registered.get(name)?.onChange?.(value);
}
on("setting", change);

// "aide" is an Assistant, whom Foundry counts as a GM.
const userOf = (id) => {
  const isGM = ["gm", "aide"].includes(id);
  const can = (permission) => permission === "SETTINGS_MODIFY" && isGM;
  return { id, name: id, isGM, can, isSelf: id === userId, active: Boolean(saved.get(`active ${id}`)) };
};
const users = new Map(["gm", "aide", "ann", "bob"].map((id) => [id, userOf(id)]));
for (const method of ["find", "filter"]) users[method] = (test) => [...users.values()][method](test);
for (const user of users.values()) {
  Object.defineProperty(user, "isActiveGM", { get: () => user === users.find((each) => each.isGM && each.active) });
}
on("userConnected", ([id, active]) => Object.assign(users.get(id), { active }));
function connect(active) {
  saved.set(`active ${userId}`, active);
  return toAll("userConnected", [userId, active]);
}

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
  connect,
  ChatMessage: Object.assign(ChatMessage, privacyMethods(generation)),
  canvas: { tokens: { controlled: tokens.map((document) => ({ document })) } },
  ui: { notifications: { warn: notify } },
  game: {
    release: { generation },
    system: { id: system },
    modules: new Map([[manifest.id, {}]]),
    world: { id: "fortress" },
    user: users.get(userId),
    users,
    settings,
    messages: { contents, get: (id) => contents.find((message) => message.id === id) },
    socket: { on, emit: manifest.socket ? emit : () => {} },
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

if (system === "gurps") gurpsSystem();
for (const path of manifest.styles) {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: `modules/handhold/${path}` }),
  );
}
for (const path of manifest.esmodules) await import(`./modules/handhold/${path}`);
// After the module, which cannot count on the order of the hooks.
if (hasDiceSoNice) diceSoNice();
await connect(true);
Hooks.callAll("init");
loadChat();
const controls = { tokens: { tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const tool of Object.values(controls.tokens.tools).filter(({ visible }) => visible)) {
  const button = document.getElementById("controls").appendChild(document.createElement("button"));
  Object.assign(button, { textContent: tool.title, onclick: (event) => tool.onChange(event, true) });
}
Hooks.callAll("ready");
document.body.classList.add("ready");
