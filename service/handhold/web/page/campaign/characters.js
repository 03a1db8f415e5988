/** The campaign's characters. */

import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { dotted, GAMES, SYSTEMS } from "../core/words.js";
import { CLIMBER, NAME } from "../forms/fields.js";
import { bothGames } from "../forms/games.js";
import { group } from "../forms/group.js";
import { sheetImporter, typeCharacter } from "./new-character.js";
import { records } from "./records.js";

/** @import { Client } from "../core/api.js" */
/** @import { Character } from "../core/types.js" */

/** @param {Character} character */
function figures({ cp, tgs }) {
  return [
    cp &&
      dotted(GAMES.cp, `ST ${cp.st}`, `DX ${cp.dx}`, cp.climbing === null ? "untrained" : `Climbing ${cp.climbing}`),
    tgs && dotted(GAMES.tgs, `STR ${tgs.strength}`, `DEX ${tgs.dexterity}`),
  ];
}

/** @param {Client} api @param {Character} character */
function edit(api, character) {
  const name = group("", [NAME], character);
  const editors = SYSTEMS.map((system) => group("", CLIMBER[system], character[system] ?? {}));
  const { nodes, patch } = bothGames(character, editors);
  const caveat = h("small", {}, "Climbs that have started keep their own copy. Adjust that one from the climb.");
  return ask(`Edit ${character.name}`, [name.node, ...nodes, caveat], {
    Save: () => api.patch(`characters/${character.id}`, { ...name.read(), ...patch() }),
  });
}

/** @param {Client} api @param {string} campaignId */
export async function charactersPanel(api, campaignId) {
  /** @type {ReturnType<typeof sheetImporter>} */
  const sheets = sheetImporter(api, `sheets.${campaignId}`, () => list.load());

  /** @param {Character} character */
  function describe(character) {
    const { id, name } = character;
    const remove = () => api.delete(`characters/${id}`);
    const tools = {
      Edit: () => edit(api, character),
      "New sheet": () => sheets.updateFromSheet(character),
      Delete: () => confirmThen(`Delete ${name}?`, "Climbs keep their copy.", "Delete", remove),
    };
    return { id, name, about: figures(character), tools };
  }

  const list = await records(async () => (await api.all("characters")).reverse(), describe, "Nobody yet.");
  const typing = SYSTEMS.map((system) =>
    button(`Type a ${GAMES[system]} character`, () => typeCharacter(api, system).then(list.load)),
  );
  return panel("Characters", list.node, h("div", { class: "row" }, typing), sheets.nodes);
}
