// Roll privacy. Foundry 14 renamed the setting, its values and the method, and the old setting no longer follows it.

const ROLL_MODES = /** @type {const} */ ({ public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" });

const isFourteen = () => game.release.generation >= 14;

/**
 * What this user has chosen under the chat log. A mode that another module added counts as private.
 * @returns {Privacy}
 */
export function chosenPrivacy() {
  const mode = isFourteen() ? game.settings.get("core", "messageMode") : game.settings.get("core", "rollMode");
  const name = String(mode).replace(/roll$/, "");
  if (name === "public" || name === "blind" || name === "self") return name;
  return name === "ic" ? "public" : "gm";
}

/**
 * @param {ChatMessage.CreateData} data
 * @param {Privacy} privacy
 * @returns {ChatMessage.CreateData}
 */
export function withPrivacy(data, privacy) {
  // @ts-expect-error The published types stop at Foundry 13.
  if (isFourteen()) return ChatMessage.applyMode(data, privacy);
  return ChatMessage.applyRollMode(data, ROLL_MODES[privacy]);
}
