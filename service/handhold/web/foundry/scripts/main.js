// Where the module meets Foundry's hooks.

import { drawControls, removeOlderControls } from "./controls.js";
import { report } from "./problems.js";
import { listen } from "./relay.js";
import { registerSettings } from "./settings.js";
import { startClimb } from "./start.js";

Hooks.once("init", registerSettings);
Hooks.once("ready", listen);
Hooks.on("renderChatMessageHTML", drawControls);
Hooks.on("createChatMessage", removeOlderControls);

Hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  tools.handhold = {
    name: "handhold",
    title: "Start a climb",
    icon: "fa-solid fa-mountain",
    order: Object.keys(tools).length,
    button: true,
    visible: game.user.isGM,
    onChange: () => startClimb().catch(report),
  };
});
