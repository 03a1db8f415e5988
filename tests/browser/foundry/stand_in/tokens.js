// Tokens and their actors.

import { on, toAll } from "./network.js";

const { generation, units } = globalThis.world;

const ACTIONS = ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump", "blink", "displace"];

export class Actor {
  /** `derived` is what the game system works out on load, which is never part of the stored data. */
  constructor({ sheet, derived, owner, dr = 0, bonuses = {} }, index) {
    Object.assign(this, { source: sheet, derived, owner, dr, bonuses, index, uuid: `Actor.${index}` });
  }

  /** In the GURPS system, Exhausted halves the imported ST itself, and items' bonuses are added after that. */
  get system() {
    const system = structuredClone(this.source.system);
    const isExhausted = this.source.effects?.some((effect) => effect.statuses.includes("exhausted"));
    if (isExhausted && "import" in system.attributes.ST) system.attributes.ST.import *= 0.5;
    for (const [key, score] of Object.entries(system.attributes ?? {})) {
      score.value = Number.parseInt(score.import ?? score.importedValue, 10) + (this.bonuses[key] ?? 0);
    }
    return Object.assign(system, this.derived);
  }

  toObject() {
    return structuredClone(this.source);
  }

  testUserPermission(user, level) {
    return level === "OWNER" && (user.isGM || user.id === this.owner);
  }

  async update(changes) {
    await toAll("updateActor", { index: this.index, changes });
    return this;
  }
}

export class TokenDocument {
  constructor(data, index) {
    const { name, elevation = 0, hidden = false, floorAbove } = data;
    Object.assign(this, { name, elevation, hidden, floorAbove, uuid: `Scene.cliff.Token.${index}` });
    this.parent = { grid: { units } };
    this.actor = data.sheet ? new Actor(data, index) : null;
  }

  /** A hook can refuse it. In Foundry 14, a floor above the token stops it as a wall would. */
  async move({ elevation, action = "walk" }, { constrainOptions } = {}) {
    if (!this.actor.testUserPermission(game.user, "OWNER")) throw new Error("Not this user's token.");
    if (!ACTIONS.includes(action)) throw new Error(`No such movement action: ${action}`);
    if (!Hooks.call("preMoveToken", this)) return false;
    const isBlocked = generation >= 14 && !constrainOptions?.ignoreWalls && elevation > this.floorAbove;
    await toAll("updateToken", { uuid: this.uuid, elevation: isBlocked ? this.floorAbove : elevation, action });
    return !isBlocked;
  }
}

export const tokens = globalThis.world.tokens.map((data, index) => new TokenDocument(data, index));

export const fromUuidSync = (uuid) => tokens.find((token) => token.uuid === uuid) ?? null;

on("updateToken", (changes) => Object.assign(fromUuidSync(changes.uuid), changes));

on("updateActor", ({ index, changes }) => {
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const last = keys.pop();
    keys.reduce((part, key) => part[key], tokens[index].actor.source)[last] = value;
  }
});
