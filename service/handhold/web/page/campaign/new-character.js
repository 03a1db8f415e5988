/** The two ways to add a character to a campaign: typed in, or read from a sheet. */

import { anyone } from "../core/api.js";
import { button } from "../core/button.js";
import { ask, confirmed } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { GAMES } from "../core/words.js";
import { CLIMBER, NAME } from "../forms/fields.js";
import { drafted, filledIn, group } from "../forms/group.js";
import { otherGame, sheetDrop, sheetNotes } from "../forms/sheet-drop.js";

/** @import { Client } from "../core/api.js" */
/** @import { Character, Schemas, System } from "../core/types.js" */
/** @typedef {Schemas["ImportedCharacter"]} Imported */

const UPDATING =
  "What has changed on the sheet is taken, and your other edits stay. Climbs that have started keep the old figures.";

/** @param {Client} api @param {System} system @returns {Promise<Character | undefined>} */
export function typeCharacter(api, system) {
  const draft = `new.${system}.climber`;
  const figures = drafted(draft, group("", [NAME, ...CLIMBER[system]]));
  return ask(`A ${GAMES[system]} character`, [figures.node], {
    async Add() {
      const { name, ...values } = figures.read();
      const added = await api.post("characters", { name, [system]: filledIn(values) });
      remember(draft, null);
      return added;
    },
  });
}

/** @param {Client} api @param {Character} character @param {File | undefined} file */
const update = (api, { id }, file) => api.post(`characters/imports?character_id=${encodeURIComponent(id)}`, file);

/**
 * @param {Client} api @param {File} file @param {System} [system] The game that is wanted.
 * @returns {Promise<Imported | undefined>}
 */
async function importSheet(api, file, system) {
  /** @type {[Schemas["Sheet"], Character[]]} */
  const [sheet, characters] = await Promise.all([anyone.post("sheets", file), api.all("characters")]);
  if (system && !sheet[system]) {
    const fate = "They cannot join this climb, but the campaign can keep them for a climb in their own game.";
    if (!(await confirmed("A sheet for the other game", `${otherGame(sheet, system)} ${fate}`, "Keep them"))) return;
  }
  const add = () => api.post("characters/imports", file);
  const namesake = characters.find(({ name }) => name.toLowerCase() === sheet.name?.toLowerCase());
  if (!namesake) return add();
  return ask(`${namesake.name} is already here`, [h("p", {}, `Is this a newer copy of their sheet? ${UPDATING}`)], {
    Update: () => update(api, namesake, file),
    "Add as someone else": add,
  });
}

/**
 * What had to be guessed stays in sight until the tab is closed or the note is dismissed.
 * @param {Client} api @param {string} draft @param {() => Promise<unknown>} onImport @param {System} [system]
 */
export function sheetImporter(api, draft, onImport, system) {
  const notes = h("div", { class: "stack tight", role: "status" });
  const read = () => recall(draft, /** @type {Imported[]} */ ([]), "sessionStorage");

  /** @param {Imported[]} all */
  function show(all) {
    remember(draft, all, "sessionStorage");
    const dismiss = all.length > 0 && button("Dismiss these notes", () => show([]), { class: "quiet" });
    fill(notes, ...all.map(sheetNotes), dismiss);
  }

  /** @param {Imported | undefined} character */
  async function take(character) {
    if (!character) return;
    show([...read().filter(({ id }) => id !== character.id), character]);
    await onImport();
  }

  /** Whatever name the sheet has by now. @param {Character} character */
  function updateFromSheet(character) {
    const chooser = h("input", { type: "file", required: true });
    const parts = [h("p", {}, UPDATING), h("label", { class: "field" }, h("span", {}, "Their newer sheet"), chooser)];
    const Update = () => update(api, character, chooser.files?.[0]);
    return ask(`Update ${character.name} from a sheet`, parts, { Update }).then(take);
  }

  show(read());
  return { nodes: [sheetDrop((file) => importSheet(api, file, system).then(take)), notes], updateFromSheet };
}
