/** The GM's characters: typed in, or read from sheets. */

import { client } from "../core/api.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel, refill } from "../core/dom.js";
import { CLIMBER, text } from "../core/fields.js";
import { group } from "../core/form.js";
import { button } from "../core/notice.js";
import { remember } from "../core/saved.js";
import { sheetDrop, sheetNotes } from "../core/sheet-drop.js";
import { dotted } from "../core/words.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Character, Schemas, System } from "../core/types.js" */

const GAMES = { cp: "GURPS", tgs: "Cairn" };
const BOTH = /** @type {const} */ (["cp", "tgs"]);

/** @param {Character} character */
function figures({ cp, tgs }) {
  return [
    cp && dotted("GURPS", `ST ${cp.st}`, `DX ${cp.dx}`, cp.climbing !== null && `Climbing ${cp.climbing}`),
    tgs && dotted("Cairn", `STR ${tgs.strength}`, `DEX ${tgs.dexterity}`),
  ].map((line) => line && h("small", {}, line));
}

/** @param {Seat} seat */
export async function charactersPanel(seat) {
  const [api, list, notes] = [
    client(seat.token),
    h("ul", { class: "records" }),
    h("div", { class: "stack", role: "status" }),
  ];

  /** @param {System} system */
  async function add(system) {
    const drafts = [`new.${system}.name`, `new.${system}.climber`];
    const [name, values] = [
      group("", [text("name", "Name")], {}, drafts[0]),
      group("", CLIMBER[system], {}, drafts[1]),
    ];
    const added = await ask(`A ${GAMES[system]} character`, [name.node, values.node], {
      Add: () => api.post("characters", { ...name.read(), [system]: values.read() }),
    });
    if (!added) return;
    for (const draft of drafts) remember(draft, null);
    await load();
  }

  /** @param {Character} character */
  function edit(character) {
    const name = group("", [text("name", "Name")], character);
    const systems = BOTH.filter((system) => character[system]);
    const groups = systems.map((system) => group(GAMES[system], CLIMBER[system], character[system] ?? {}));
    const patch = () => Object.fromEntries(systems.map((system, index) => [system, groups[index].changes()]));
    const caveat = h("small", {}, "Climbs that have started keep their own copy. Adjust that one from the climb.");
    return ask(`Edit ${character.name}`, [name.node, ...groups.map(({ node }) => node), caveat], {
      Save: () => api.patch(`characters/${character.id}`, { ...name.changes(), ...patch() }),
    });
  }

  /** @param {Character} character */
  function row(character) {
    const { id, name } = character;
    /** @param {string} verb @param {() => Promise<unknown>} work */
    const tool = (verb, work) =>
      button(verb, () => work().then(load), { class: "quiet", "aria-label": `${verb} ${name}`, "data-key": verb + id });
    const remove = () =>
      confirmThen(`Delete ${name}?`, "Climbs keep their copy.", "Delete", () => api.delete(`characters/${id}`));
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, name), figures(character)),
      tool("Edit", () => edit(character)),
      tool("Delete", remove),
    );
  }

  async function load() {
    const characters = (await api.all("characters")).reverse();
    refill(list, characters.length ? characters.map(row) : h("li", { class: "soft" }, "Nobody yet."));
  }

  /** @param {File} file */
  async function take(file) {
    /** @type {Schemas["ImportedCharacter"]} */
    const character = await api.post("characters/imports", file);
    notes.append(sheetNotes(character.name, character.notes));
    await load();
  }

  await load();
  const typing = BOTH.map((system) => button(`Type a ${GAMES[system]} character`, () => add(system)));
  return panel("Characters", list, h("div", { class: "row" }, typing), sheetDrop(take), notes);
}
