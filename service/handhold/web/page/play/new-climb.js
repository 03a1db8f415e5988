/** Starting a climb. */

import { client } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { CLIMB_DEFAULTS, choice, cpObstacleFields, TGS_OBSTACLE, text, tick } from "../core/fields.js";
import { group } from "../core/form.js";
import { addressOf } from "../core/seats.js";
import { SYSTEMS } from "../core/words.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Character, Climb, Schemas, System } from "../core/types.js" */

/** @param {Seat} seat @param {System} system */
export async function startClimb(seat, system) {
  const api = client(seat.token);
  /** @type {[Character[], Schemas["Obstacle"][]]} */
  const [characters, obstacles] = await Promise.all([api.all("characters"), api.all("obstacles")]);
  const able = characters.filter((character) => character[system]).reverse();
  if (!able.length) throw new Error(`First add a ${system === "cp" ? "GURPS" : "Cairn"} character to climb it.`);

  const known = obstacles
    .filter((each) => each[system])
    .map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const which = group("", [
    { ...choice("obstacle_id", "What to climb", ["", "A new obstacle"], ...known), wide: true },
  ]);
  const fields = system === "cp" ? await cpObstacleFields() : TGS_OBSTACLE;
  const usual = { preset: "stone_wall", height_ft: 20 };
  const obstacle = group("Obstacle", [text("name", "Name"), ...fields], usual, `new.${system}.obstacle`);
  const everyone = Object.fromEntries(able.map(({ id }) => [id, true]));
  const party = group(
    "Party",
    able.map(({ id, name }) => tick(id, name)),
    everyone,
  );
  const defaults = group("Rules", [...CLIMB_DEFAULTS[system], tick("hidden", "Hidden from players")]);
  which.show(known.length > 0);
  which.node.addEventListener("change", () => obstacle.show(!which.read().obstacle_id));

  /** @returns {Promise<Climb>} */
  async function start() {
    const character_ids = able.map(({ id }) => id).filter((id) => party.read()[id]);
    if (!character_ids.length) throw new Error("Tick at least one climber.");
    const [{ name, ...values }, chosen] = [obstacle.read(), which.read().obstacle_id];
    const obstacle_id = chosen ?? (await api.post("obstacles", { name, [system]: values })).id;
    try {
      return await api.post("climbs", { system, obstacle_id, character_ids, ...defaults.read() });
    } catch (error) {
      // The next try makes the obstacle afresh, so this one would be left as a twin.
      if (!chosen) await api.delete(`obstacles/${obstacle_id}`);
      throw error;
    }
  }

  const climb = await ask(`A new climb: ${SYSTEMS[system]}`, [which.node, obstacle.node, party.node, defaults.node], {
    Start: start,
  });
  if (climb) location.hash = addressOf(seat, climb.id);
}
