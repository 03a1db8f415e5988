// Every player can read world and user settings from the console. Only client settings stay in the GM's browser.

export function registerSettings() {
  game.settings.register("handhold", "url", {
    name: "Service address",
    hint: "Where the GM's browser finds Handhold. Players need not set it.",
    scope: "client",
    config: true,
    type: String,
    default: "__HANDHOLD_URL__",
  });
  game.settings.register("handhold", "gmToken", {
    name: "GM's token",
    hint: "From Handhold's table page, or 'handhold campaigns create NAME'. Kept in this browser. Players leave it empty.",
    scope: "client",
    config: true,
    type: String,
    default: "",
    // Another token may be another campaign's.
    onChange: () => game.settings.set("handhold", "playersTokens", {}),
  });
  game.settings.register("handhold", "playersTokens", { scope: "client", config: false, type: Object, default: {} });
  game.settings.register("handhold", "climbs", {
    scope: "world",
    config: false,
    type: Array,
    default: [],
    onChange: () => Hooks.callAll("handhold.changed"),
  });
}

export const serviceUrl = () => game.settings.get("handhold", "url").trim().replace(/\/+$/, "");

export const gmToken = () => game.settings.get("handhold", "gmToken").trim();
