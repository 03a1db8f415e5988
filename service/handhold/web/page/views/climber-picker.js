/** A calculator's climber: typed, or borrowed, for as long as the tab is open, from a sheet or one of the GM's campaigns. */

import { allLabelled } from "../campaign/namesakes.js";
import { anyone, client } from "../core/api.js";
import { button } from "../core/button.js";
import { fill, h } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { seats } from "../core/seats.js";
import { dotted, GAMES } from "../core/words.js";
import { choice } from "../forms/fields.js";
import { askFor, edited, filledIn, group } from "../forms/group.js";
import { otherGame, sheetDrop, sheetNotes } from "../forms/sheet-drop.js";

/** @typedef {{ name: string | null, notes: { text: string }[], values: Values, edited?: Values }} Loan */

/** @param {Seat[]} tables @param {System} system */
async function pick(tables, system) {
  // A campaign that has since been deleted should not hide the others.
  const lists = await Promise.all(tables.map((seat) => allLabelled(client(seat.token), "characters").catch(() => [])));
  /** @type {(Character & { label: string })[]} */
  const found = lists
    .flatMap((list, at) => list.map((each) => ({ ...each, label: dotted(each.label, tables[at].name) })))
    .filter((character) => character[system]);
  if (!found.length) throw new Error(`Your campaigns have no ${GAMES[system]} character.`);
  const options = found.map(({ id, label }) => [id, label]);
  const who = choice("id", "Character", options);
  return askFor("Pick a character", who, "Use", (chosen) => found.find(({ id }) => id === chosen.id));
}

/** @param {System} system @param {Field[]} fields @param {Values} usual */
export function climberPicker(system, fields, usual) {
  const draft = system === "cp" ? "odds.climber" : "tgs.climber";
  const figures = group("Climber", fields, recall(draft, usual));
  const source = h("div", { class: "stack tight", role: "status" });
  /** It goes with the tab, so that it cannot turn up in a later visit's question. @type {Loan | null} */
  let loan = null;
  figures.node.addEventListener("input", () => {
    remember(`${draft}.loan`, loan && { ...loan, edited: figures.read() }, "sessionStorage");
    if (!loan) remember(draft, figures.read());
  });
  // A sheet spells out the thrust, HP and lift that go with its own ST.
  figures.onEdit("st", () => {
    const stale = ["thrust", "hp", "basic_lift"].filter((name) => figures.read()[name] === loan?.values[name]);
    const boxes = stale.map((name) => figures.node.querySelector(`[name=${name}]`));
    for (const box of boxes) if (box instanceof HTMLInputElement) box.value = "";
  });

  /** @param {Loan | null} lent */
  function borrow(lent) {
    loan = lent;
    figures.write(loan?.edited ?? loan?.values ?? recall(draft, usual));
    fill(source, loan && [sheetNotes(loan), button("Back to my own figures", () => borrow(null))]);
    edited(figures.node);
  }

  /** @param {File} file */
  async function read(file) {
    /** @type {Schemas["Sheet"]} */
    const sheet = await anyone.post("sheets", file);
    const values = sheet[system];
    if (!values) throw new Error(`${otherGame(sheet, system)} Nothing has been changed.`);
    borrow({ name: sheet.name, notes: sheet.notes, values });
  }

  const tables = seats().filter((seat) => seat.role === "gm");
  const picking = button("Pick from my campaigns", async () => {
    const character = await pick(tables, system);
    if (character) borrow({ name: character.name, notes: [], values: character[system] ?? {} });
  });
  borrow(recall(`${draft}.loan`, null, "sessionStorage"));
  return {
    node: h("div", { class: "stack tight" }, figures.node, source, sheetDrop(read), tables.length > 0 && picking),
    read: () => filledIn({ ...figures.read(), name: loan?.name ?? null }),
  };
}
