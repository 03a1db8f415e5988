// From the GM's selected tokens to a climb's first card.

import { element, numberRow } from "../../common/elements.js";
import { setupForm } from "../../common/setup.js";
import { sheetOf } from "./actors.js";
import { postCard } from "./cards.js";
import { ask } from "./dialog.js";
import { anchor, feetPerUnit } from "./elevation.js";
import { chosenPrivacy } from "./privacy.js";
import { Problem, warn } from "./problems.js";
import { asGm } from "./service.js";

/** @import { Climb } from "../../common/types.js" */
/** @import { Character } from "./types.js" */

let isStarting = false;

/** A double click opens one dialog. */
export async function startClimb() {
  if (isStarting) return;
  isStarting = true;
  try {
    await start((canvas.tokens?.controlled ?? []).map((token) => token.document));
  } finally {
    isStarting = false;
  }
}

/** @param {TokenDocument[]} selected */
async function start(selected) {
  const party = await importParty(selected);
  const characters = [...party.values()].map(({ character }) => character);
  if (!characters.length) throw new Problem("Select the tokens of those who are climbing.");
  const setup = await askForSetup(characters);
  if (!setup) return;

  const privacy = chosenPrivacy();
  const { order, riseFt } = setup;
  /** @type {Climb} */
  const climb = await asGm("POST", "climbs", { ...order, hidden: privacy !== "public" });
  const anchors = climb.climbers.flatMap((climber) => {
    const token = party.get(climber.character_id)?.token;
    return token ? [anchor(token, climber, riseFt)] : [];
  });
  if (!selected.every(feetPerUnit)) warn("This scene is not in feet, yards or metres, so tokens will not be raised.");
  await postCard({ anchors, riseFt, privacy }, climb);
}

/**
 * Gives the `order` that starts the climb, and `riseFt`.
 * @param {Character[]} party
 */
async function askForSetup(party) {
  const system = party[0].format === "foundry-cairn" ? "tgs" : "cp";
  const form = await setupForm(system, (path) => asGm("GET", path));
  const notes = party.flatMap(({ name, notes }) => notes.map(({ text }) => element("li", {}, `${name}: ${text}`)));
  const guesses = element(
    "details",
    {},
    element("summary", {}, "Guessed from the sheets"),
    element("ul", {}, ...notes),
  );
  return ask({
    ...form,
    rows: [
      element("p", {}, `Climbing: ${party.map(({ name }) => name).join(", ")}`),
      ...(notes.length ? [guesses] : []),
      ...(system === "tgs" ? [numberRow("Feet that tokens rise", "riseFt", 20, "Below 0 to descend.")] : []),
      ...form.rows,
    ],
    read: (values) => ({
      order: { ...form.read(values), character_ids: party.map(({ id }) => id) },
      riseFt: values.riseFt ?? 0,
    }),
    preview: ({ order }) => asGm("POST", "climbs/previews", order),
  });
}

/**
 * Importing again updates a character, so each climb starts from the sheet as it is now.
 * @param {TokenDocument[]} tokens
 */
async function importParty(tokens) {
  /** @type {Map<string, {token: TokenDocument, character: Character}>} */
  const party = new Map();
  for (const token of tokens) {
    if (!token.actor) continue;
    // Client settings are shared by a server's worlds, so several worlds may be using one campaign.
    const externalId = encodeURIComponent(`foundry:${game.world.id}:${token.actor.uuid}`);
    const sheet = sheetOf(token.actor, token.name);
    const character = await asGm("POST", `characters/imports?external_id=${externalId}`, sheet);
    party.set(character.id, { token, character });
  }
  return party;
}
