/** A climb that is already under way, for a first visit. */

import { client, isRefusal } from "../core/api.js";
import { recall, remember } from "../core/saved.js";
import { addressOf, findSeat, forgetSeat, makeCampaign } from "../core/seats.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Climb } from "../core/types.js" */

export const DOUG = { name: "Doug", st: 14, climbing: 16, climbing_based_on: "st" };
export const FORTRESS = { preset: "stone_wall", height_ft: 28 };
export const RESERVE = 6;

const PARTY = [DOUG, { name: "Wren", st: 13, dx: 14, climbing: 17 }, { name: "Isolde", st: 15, dx: 12, climbing: 15 }];

/** Who climbs, and their dice. The opening is the same for everyone; what follows is left to chance. */
const OPENING = /** @type {const} */ ([
  [1, { climb: [1, 2, 2], cp: [6], bonus_cp: [5], obstacle: [6, 6, 5] }],
  [0, { climb: [4, 5, 3], cp: [6], obstacle: [6, 6, 6] }],
  [2, { climb: [2, 1, 1], cp: [5], bonus_cp: [4], obstacle: [5, 6, 6] }],
  [1, { climb: [3, 4, 4], cp: [6], obstacle: [6, 5, 6] }],
  [0, { climb: [2, 6, 3], cp: [5], obstacle: [6, 6, 5] }],
  [2, { climb: [1, 4, 6], cp: [5], obstacle: [6, 6, 6] }],
  [1, { climb: [5, 2, 4], cp: [3], obstacle: [3, 4, 6], obstacle_cp: [2, 3] }],
]);

/** One campaign serves all of a browser's demonstrations, since each costs the host room. */
async function demonstrationSeat() {
  const known = findSeat(recall("demonstration", ""), "gm");
  if (known) {
    try {
      await client(known.token).get("campaigns/current");
      return known;
    } catch (error) {
      if (!isRefusal(error, "unauthorized")) throw error;
      forgetSeat(known);
    }
  }
  const seat = await makeCampaign("Demonstration");
  remember("demonstration", seat.campaign);
  return seat;
}

/** @param {Seat} seat */
async function stage(seat) {
  const api = client(seat.token);
  /** @param {string} kind @param {string} name @param {object} cp @returns {Promise<string>} */
  async function record(kind, name, cp) {
    const external_id = `demonstration:${name}`;
    const [known] = await api.all(kind, { external_id });
    return (known ?? (await api.post(kind, { name, external_id, cp }))).id;
  }

  const character_ids = [];
  for (const cp of PARTY) character_ids.push(await record("characters", cp.name, cp));
  const obstacle_id = await record("obstacles", "The Goblin Fortress", FORTRESS);
  /** @type {Climb} */
  const { id } = await api.post("climbs", { system: "cp", obstacle_id, character_ids, tactic: "bank", roped: true });
  for (const character_id of character_ids) remember(`reserve.${id}.${character_id}`, { reserve: RESERVE });
  for (const [place, dice] of OPENING) {
    await api.post(`climbs/${id}/turns`, { character_id: character_ids[place], reserve: RESERVE, dice });
  }
  return id;
}

export async function startDemonstration() {
  const seat = await demonstrationSeat().catch((error) => {
    if (!isRefusal(error, "unauthorized", "forbidden", "limit_reached", "database_away")) throw error;
  });
  location.hash = seat ? addressOf(seat, await stage(seat)) : "#practice";
}
