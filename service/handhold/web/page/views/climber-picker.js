/** Fills a climber's fields from a sheet, or from a character of one of the GM's campaigns. */

import { anyone, client } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { choice } from "../core/fields.js";
import { group } from "../core/form.js";
import { button } from "../core/notice.js";
import { seats } from "../core/seats.js";
import { sheetDrop, sheetNotes } from "../core/sheet-drop.js";
import { SYSTEMS } from "../core/words.js";

/** @import { Character, Schemas, System, Values } from "../core/types.js" */

/** @param {System} system @param {{ write: (values: Values) => void }} climber @param {HTMLFormElement} form */
export function climberPicker(system, climber, form) {
  const notes = h("div", { role: "status" });
  const tables = seats().filter((seat) => seat.role === "gm");

  /** @param {Values} values */
  function use(values) {
    climber.write(values);
    form.dispatchEvent(new Event("input"));
  }

  /** @param {File} file */
  async function read(file) {
    /** @type {Schemas["Sheet"]} */
    const sheet = await anyone.post("sheets", file);
    const values = sheet[system];
    if (!values) throw new Error(`That character is for the other game, not for ${SYSTEMS[system]}.`);
    use(values);
    fill(notes, sheetNotes(sheet.name, sheet.notes));
  }

  async function pick() {
    // A campaign that has since been deleted should not hide the others.
    const lists = await Promise.all(
      tables.map((seat) =>
        client(seat.token)
          .all("characters")
          .catch(() => []),
      ),
    );
    const found = /** @type {Character[]} */ (lists.flat()).filter((character) => character[system]);
    if (!found.length) throw new Error(`Your campaigns have no character for ${SYSTEMS[system]}.`);
    const options = found.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    const who = group("", [{ ...choice("id", "Character", ...options), wide: true }]);
    await ask("Pick a character", [who.node], {
      Use: () => use(found.find(({ id }) => id === who.read().id)?.[system] ?? {}),
    });
  }

  return h(
    "div",
    { class: "stack" },
    sheetDrop(read),
    tables.length > 0 && button("Pick from my campaigns", pick),
    notes,
  );
}
