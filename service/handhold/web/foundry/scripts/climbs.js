// The world's climbs. They are kept in a setting and not on their cards, so they outlast the chat log.

import { newQueue } from "../../common/requests.js";
import { Problem } from "./problems.js";

// An ended climb can still be undone, or tried again.
const ENDED_KEPT = 5;

// A setting is saved whole, so each change must start from the one before.
const inTurn = newQueue();

/** Newest first. */
export const keptClimbs = () => game.settings.get("handhold", "climbs");

/** @param {string} id */
export function keptClimb(id) {
  const kept = keptClimbs().find((each) => each.id === id);
  if (!kept) throw new Problem("That climb has been put away.");
  return kept;
}

/** @param {KeptClimb} kept */
export const isOpen = ({ isActive, anchors }) => isActive || anchors.some(({ unapplied }) => unapplied.length);

/** @param {Pick<Anchor, "tokenUuid">} anchor */
export function tokenOf({ tokenUuid }) {
  const token = foundry.utils.fromUuidSync(tokenUuid);
  return token instanceof TokenDocument ? token : null;
}

/** Called before anything is played that could then not be recorded. */
export function checkMayKeep() {
  if (!game.user.can("SETTINGS_MODIFY")) throw new Problem("This needs a GM who may modify the world's settings.");
}

/** @param {(all: KeptClimb[]) => KeptClimb[]} change */
const save = (change) => inTurn(() => game.settings.set("handhold", "climbs", change(keptClimbs())));

/** @param {KeptClimb} kept */
export const addClimb = (kept) =>
  save((all) => {
    const forgotten = all.filter((each) => !isOpen(each)).slice(ENDED_KEPT);
    return [kept, ...all.filter((each) => !forgotten.includes(each))];
  });

/** @param {string} id */
export const removeClimb = (id) => save((all) => all.filter((each) => each.id !== id));

/** @type {(id: string, change: (kept: KeptClimb) => Partial<KeptClimb>) => Promise<unknown>} */
export const changeClimb = (id, change) =>
  save((all) => all.map((each) => (each.id === id ? { ...each, ...change(each) } : each)));

/** @type {(id: string, characterId: string, change: (anchor: Anchor) => Partial<Anchor>) => Promise<unknown>} */
export const changeAnchor = (id, characterId, change) =>
  changeClimb(id, ({ anchors }) => ({
    anchors: anchors.map((each) => (each.characterId === characterId ? { ...each, ...change(each) } : each)),
  }));
