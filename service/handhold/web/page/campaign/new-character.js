/** The two ways to add a character to a campaign: typed in, or read from a sheet. */

import { isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { ask, confirmed } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { GAMES } from "../core/words.js";
import { CLIMBER, NAME } from "../forms/fields.js";
import { drafted, group } from "../forms/group.js";
import { otherGame, sheetDrop, sheetNotes } from "../forms/sheet-drop.js";
import { addOnce } from "./namesakes.js";

/** @typedef {Schemas["ImportedCharacter"]} Imported */

const IMPORTS = "characters/imports";
const SEVERAL = "Several characters have its name. To update one, use their New sheet on the campaign's page.";
const UPDATING = "Your own edits stay, unless they are listed here. Climbs that have started keep the old figures.";

/** @param {Client} api @param {System} system @returns {Promise<Character | null | undefined>} */
export function typeCharacter(api, system) {
  const draft = `new.${system}.climber`;
  const figures = drafted(draft, group("", [NAME, ...CLIMBER[system]]));
  return ask(`A ${GAMES[system]} character`, [figures.node], {
    async Add() {
      const { name, ...values } = figures.read();
      const added = await addOnce(api, "characters", system, { name, [system]: values });
      remember(draft, null);
      return added;
    },
  });
}

/**
 * Shows what a sheet would change, and stores it only if the GM agrees.
 * @param {Client} api @param {string} id @param {File | undefined} file @returns {Promise<Imported | undefined>}
 */
async function update(api, id, file) {
  const path = `${IMPORTS}?character_id=${encodeURIComponent(id)}`;
  /** @type {[Character, Imported]} */
  const [{ name }, { question, changes }] = await Promise.all([
    api.get(`characters/${id}`),
    api.postOnce(`${path}&dry_run=true`, file),
  ]);
  const lines = (changes.length ? changes : ["No figure changes."]).map((change) => h("li", {}, change));
  const parts = [
    question && h("p", { class: "warning" }, question),
    h("div", { class: "note" }, h("ul", {}, lines)),
    h("small", {}, UPDATING),
  ];
  return ask(`Update ${name} from this sheet?`, parts, {
    Update: () => api.post(path, file),
    "Add as someone else": () => api.post(IMPORTS, file),
  });
}

/**
 * @param {Client} api @param {File} file @param {System} [system] The game that is wanted.
 * @returns {Promise<Imported | undefined>}
 */
async function importSheet(api, file, system) {
  const add = () => api.post(IMPORTS, file);
  /** @type {Imported | undefined} */
  const read = await api.postOnce(`${IMPORTS}?match=name&dry_run=true`, file).catch((error) => {
    if (!isRefusal(error, "several_matches")) throw error;
  });
  if (!read) return ask("Whose sheet is this?", [h("p", {}, SEVERAL)], { "Add as someone else": add });
  if (!read.created) return update(api, read.id, file);
  if (system && !read[system]) {
    const fate = "They cannot join this climb, but the campaign can keep them for a climb in their own game.";
    if (!(await confirmed("A sheet for the other game", `${otherGame(read, system)} ${fate}`, "Keep them"))) return;
  }
  return add();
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
    const field = h("label", { class: "field" }, h("span", {}, "Their newer sheet"), chooser);
    const look = () => update(api, character.id, chooser.files?.[0]);
    return ask(`A new sheet for ${character.name}`, [field], { "See what changes": look }).then(take);
  }

  show(read());
  return { nodes: [sheetDrop((file) => importSheet(api, file, system).then(take)), notes], updateFromSheet };
}
