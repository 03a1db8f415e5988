// A climb's standings and buttons, drawn by each browser for its own user.

import { button, element } from "../../common/elements.js";
import { formFor } from "../../common/forms.js";
import { drawMenu } from "../../common/menu.js";
import { importParty, selectedTokens } from "./actors.js";
import { newestMessage } from "./cards.js";
import { keptClimb, removeClimb, tokenOf } from "./climbs.js";
import { applyDamage } from "./damage.js";
import { ask } from "./dialog.js";
import { myMenu } from "./menus.js";
import { isStale, report } from "./problems.js";
import { press } from "./relay.js";

/**
 * @param {KeptClimb} kept
 * @param {number} version The least that is worth showing. A card comes a moment before its menu.
 * @param {HTMLElement[]} extras
 */
export function controlsOf(kept, version, ...extras) {
  const known = myMenu(kept.id);
  const menu = known && known.version >= version ? known : null;
  const refresh = jobButton("Refresh", () => press(kept.id, null));
  return element(
    "div",
    { class: "handhold-controls", "data-version": menu?.version },
    element("strong", {}, kept.name),
    known ? "" : element("p", {}, "Press Refresh to see where everyone is, and what they can do."),
    element("div", { class: "handhold-damage" }, ...(game.user.isGM ? damageButtons(kept) : [])),
    ...(menu ? drawMenu(menu, (choice, form, pressed) => whileBusy(pressed, choose(kept.id, menu, choice, form))) : []),
    element("div", { class: "handhold-aside" }, ...extras, refresh),
  );
}

/** @param {KeptClimb} kept */
export const putAwayButton = ({ id, name }) =>
  jobButton("Put away", async () => {
    const confirm = `Take ${name} out of Foundry for good? It stays on Handhold's table page.`;
    const form = formFor("Put away", { inputs: null, confirm });
    if (form && (await ask(form))) await removeClimb(id);
  });

/** @param {KeptClimb} kept */
const damageButtons = ({ id, anchors }) =>
  anchors.flatMap((anchor) => {
    const name = tokenOf(anchor)?.name;
    const buttonFor = (/** @type {number} */ wound) =>
      jobButton(`Apply ${wound} damage to ${name}`, () => applyDamage(id, anchor.characterId, wound));
    return name ? anchor.unapplied.map(buttonFor) : [];
  });

/** @type {(label: string, job: () => Promise<void>) => HTMLElement} */
const jobButton = (label, job) => button(label, (pressed) => whileBusy(pressed, job()));

/** @type {(pressed: HTMLButtonElement, job: Promise<void>) => Promise<void>} */
async function whileBusy(pressed, job) {
  pressed.disabled = true;
  await job.catch(report);
  pressed.disabled = false;
}

/** @type {(climbId: string, menu: Menu, choice: Choice, form: Form | null) => Promise<void>} */
async function choose(climbId, { version }, choice, form) {
  if (choice.action === "entries" && !choice.character_id && (await addSelected(climbId, choice))) return;
  const inputs = form ? await ask(form) : {};
  if (!inputs) return;
  const before = newestMessage(climbId);
  await press(climbId, { choiceId: choice.id, version, inputs }).catch((error) => {
    // With two of the GM's tabs open, one always loses the race, and the other's card has said what happened.
    if (!isStale(error) || newestMessage(climbId) === before) throw error;
  });
}

/**
 * @param {string} climbId
 * @param {Choice} choice
 * @returns {Promise<boolean>} False if no newcomer's token is selected, so that the GM is asked for a name instead.
 */
async function addSelected(climbId, choice) {
  const climbing = keptClimb(climbId).anchors.map(({ tokenUuid }) => tokenUuid);
  const tokens = selectedTokens().filter(({ uuid }) => !climbing.includes(uuid));
  for (const { token, character } of await importParty(tokens)) {
    await press(climbId, { choiceId: choice.id, inputs: { character_id: character.id }, tokenUuid: token.uuid });
  }
  return tokens.length > 0;
}
