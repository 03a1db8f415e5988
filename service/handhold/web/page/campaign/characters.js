/** The campaign's characters. */

import { button } from "../core/button.js";
import { confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { dotted, GAMES, listed, SYSTEMS } from "../core/words.js";
import { CLIMBER } from "../forms/fields.js";
import { group } from "../forms/group.js";
import { editRecord } from "./editing.js";
import { allLabelled } from "./namesakes.js";
import { sheetImporter, typeCharacter } from "./new-character.js";
import { records } from "./records.js";
import { allTokens } from "./tokens.js";

/** @param {Character} character */
function figures({ cp, tgs }) {
  const skill = cp?.climbing === null ? "untrained" : `Climbing ${cp?.climbing}`;
  const wounds = dotted(cp?.injury && `${cp.injury} HP lost`, cp?.tired && "tired");
  return [
    cp && dotted(GAMES.cp, `ST ${cp.st}`, `DX ${cp.dx}`, skill, wounds),
    tgs && dotted(GAMES.tgs, `STR ${tgs.strength}`, `DEX ${tgs.dexterity}`),
  ];
}

/** @param {Client} api @param {string} id */
function edit(api, id) {
  const node = h("small", {}, "Climbs that have started keep their own copy. Adjust that one from the climb.");
  const caveat = () => ({ node });
  return editRecord(api, `characters/${id}`, (system, values) => group("", CLIMBER[system], values), caveat);
}

/** @param {Client} api @param {string} id @param {string} label */
async function remove(api, id, label) {
  const links = (await allTokens(api)).filter((token) => token.character_ids?.includes(id));
  const loss =
    ` A player's link is for them: ${listed(links.map((link) => `“${link.label}”`))}. ` +
    "It will not play anyone who replaces them. To change their figures and keep the link, use Edit or New sheet.";
  const warning = `Climbs keep their copy.${links.length ? loss : ""}`;
  return confirmThen(`Delete ${label}?`, warning, "Delete", () => api.delete(`characters/${id}`));
}

/** @param {Client} api @param {string} campaignId @param {() => unknown} onDelete */
export async function charactersPanel(api, campaignId, onDelete) {
  /** @type {ReturnType<typeof sheetImporter>} */
  const sheets = sheetImporter(api, `sheets.${campaignId}`, () => list.load());

  /** @param {Character & { label: string }} character */
  function describe(character) {
    const { id, label } = character;
    const tools = {
      Edit: () => edit(api, id),
      "New sheet": () => sheets.updateFromSheet(character),
      Delete: () => remove(api, id, label).then(onDelete),
    };
    return { id, label, about: figures(character), tools };
  }

  const list = await records(() => allLabelled(api, "characters"), describe, "Nobody yet.");
  const typing = SYSTEMS.map((system) =>
    button(`Type a ${GAMES[system]} character`, () => typeCharacter(api, system).then(list.load)),
  );
  return panel("Characters", list.node, h("div", { class: "row" }, typing), sheets.nodes);
}
