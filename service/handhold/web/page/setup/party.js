/** Who is to climb: characters of the campaign, and those of an earlier climb as it left them. */

import { allLabelled } from "../campaign/namesakes.js";
import { sheetImporter, typeCharacter } from "../campaign/new-character.js";
import { button } from "../core/button.js";
import { fill, h, panel, refill } from "../core/dom.js";
import { recall, remember } from "../core/saved.js";
import { counted, dotted, GAMES, listed } from "../core/words.js";
import { choice, switchFor } from "../forms/fields.js";
import { drafted, edited, folded, group } from "../forms/group.js";
import { ticksFor } from "../forms/ticks.js";

const AFTER = "They come as they left that climb, with any damage, Fatigue and adjustments.";
const KIT = {
  cp: { title: "Rope, Luck and advice", names: ["has_rope", "roped", "safety_line", "uses_luck", "advised"] },
  tgs: { title: "The rope", names: ["rope_holds"] },
};

/** What is wrong with a climber before they begin, if anything. @param {Climber} member @param {System} system */
function burdens({ name, climber, damage, fatigue, health_left, down }, system) {
  const { injury, tired, empty_slots } = /** @type {Record<string, any>} */ (climber);
  const wounds = damage + (injury ?? 0);
  const told = dotted(
    wounds && `${wounds} damage, with ${health_left} ${system === "cp" ? "HP" : "STR"} left`,
    fatigue && `${fatigue} Fatigue, with ${counted(empty_slots, "empty slot")} left`,
    tired && "tired",
    down && "down",
  );
  return told && h("li", {}, `${name}: ${told}`);
}

/** Whoever fell or withdrew stays behind, unless the GM ticks them. @param {Climber} climber */
function veteran({ character_id, name, status }) {
  const comes = status !== "fallen" && status !== "withdrawn";
  return { id: character_id, name: comes ? name : `${name} (${status})`, comes };
}

/** @param {Climb & { label: string }} climb */
const thoseFrom = ({ label, climbers }) => `Those from ${label}: ${listed(climbers.map(({ name }) => name))}`;

/** @param {Client} api @param {System} system @param {string} draft @param {string | null} after */
export async function partyPicker(api, system, draft, after) {
  /** @type {(Climb & { label: string })[]} */
  const earlier = (await allLabelled(api, "climbs")).filter((climb) => climb.system === system).reverse();
  const options = [["", "A fresh party"], ...earlier.map((climb) => [climb.id, thoseFrom(climb)])];
  const field = choice("after", "Who climbs", options, Object.fromEntries(earlier.map(({ id }) => [id, AFTER])));
  const source = drafted(`${draft}.from`, group("", [field], { after }));
  source.show(earlier.length > 0);
  const [list, brought] = [h("div"), h("ul", { class: "warning", hidden: true, "aria-label": "What comes along" })];
  const kit = drafted(`${draft}.kit`, folded(KIT[system].title, KIT[system].names.map(switchFor)));
  /** @type {Character[]} */
  let characters = [];
  let ticks = ticksFor(/** @type {Person[]} */ ([]));
  const veteransNow = () => earlier.find(({ id }) => id === source.read().after)?.climbers.map(veteran) ?? [];
  const ticksKey = () => `${draft}.ticks.${source.read().after}`;
  const touched = () => recall(ticksKey(), /** @type {Record<string, boolean>} */ ({}));
  // Only what the GM has touched is kept, so that the rest follows what happens in the earlier climb.
  list.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) remember(ticksKey(), { ...touched(), [target.name]: target.checked });
  });

  function show() {
    const veterans = veteransNow();
    const others = characters.filter(({ id }) => !veterans.some((each) => each.id === id));
    const people = [...veterans, ...others.map(({ id, name }) => ({ id, name, comes: !veterans.length }))];
    ticks = ticksFor(people, ({ id, comes }) => touched()[id] ?? comes);
    refill(list, people.length > 0 && ticks.node);
  }

  async function load() {
    characters = (await api.all("characters")).filter((character) => character[system]).reverse();
    show();
    edited(list);
  }

  function read() {
    const people = ticks.chosen();
    // Told of an earlier climb and of nobody in it, the service would bring them all.
    const hasVeteran = veteransNow().some(({ id }) => people.some((each) => each.id === id));
    if (people.length) return { after: hasVeteran ? source.read().after : null, people, kit: kit.read() };
    throw new Error(
      list.firstChild ? "Tick at least one climber." : "Add a character, and their odds will appear here.",
    );
  }

  /** @param {Schemas["Preview"]} [preview] */
  function suggest(preview) {
    kit.suggest({ ...preview?.defaults, ...preview?.climbers[0].defaults });
    fill(brought, ...(preview?.climbers ?? []).map((climber) => burdens(climber, system) || null));
    brought.hidden = !brought.firstChild;
  }

  await load();
  source.onEdit("after", show);
  const typing = button(`Type a ${GAMES[system]} character`, () => typeCharacter(api, system).then(load));
  const sheets = sheetImporter(api, `${draft}.sheets`, load, system);
  const adding = [h("div", { class: "row" }, typing), ...sheets.nodes];
  const node = panel("The party", source.node, list, brought, adding, kit.node);
  return { node, read, suggest, follows: earlier.find(({ id }) => id === after) };
}
