// Where the module meets Foundry's hooks.

import { cardOf } from "./cards.js";
import { isOpen, keptClimbs } from "./climbs.js";
import { addControls, redraw, showClimbs } from "./controls.js";
import { diceLanded, watchDice } from "./dice.js";
import { listenForMenus } from "./menus.js";
import { listenForRequests, press } from "./relay.js";
import { registerSettings } from "./settings.js";
import { start } from "./start.js";

Hooks.once("init", () => {
  registerSettings();
  Object.assign(game.modules.get("handhold"), { api: { start, show: showClimbs } });
});

Hooks.once("ready", () => {
  listenForMenus();
  listenForRequests();
  // The GM may be away, or Handhold not running tonight. Refresh says so to whoever wants to know.
  for (const { id } of keptClimbs().filter(isOpen)) press(id, null).catch(() => {});
});

Hooks.on("renderChatMessageHTML", addControls);
Hooks.on("handhold.changed", () => diceLanded().then(redraw));
Hooks.on("deleteChatMessage", (message) => cardOf(message) && redraw());
Hooks.on("createChatMessage", (message) => {
  if (!cardOf(message)) return;
  watchDice(message);
  redraw();
});

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  /** @type {(name: string, title: string, icon: string, visible: boolean, onChange: () => unknown) => void} */
  const add = (name, title, icon, visible, onChange) => {
    tools[name] = { name, title, icon, order: Object.keys(tools).length, button: true, visible, onChange };
  };
  add("handhold", "Start a climb", "fa-solid fa-mountain", game.user.isGM, () => start());
  add("handholdClimbs", "Climbs in play", "fa-solid fa-person-hiking", true, showClimbs);
});
