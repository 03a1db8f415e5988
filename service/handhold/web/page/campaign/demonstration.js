/** A climb that is already under way, for a first visit. */

import { anyone, client, isRefusal } from "../core/api.js";
import { recall, remember } from "../core/saved.js";
import { addressOf, findSeat, forgetSeat, seatGm } from "../core/seats.js";

const CAMPAIGN = "Demonstration";
export const DOUG = { name: "Doug", st: 14, climbing: 16, climbing_based_on: "st" };

/** The party and the route are given in place, so the demonstration makes no records and depends on none. */
const CLIMB = {
  name: "The Goblin Fortress",
  climbers: [
    DOUG,
    { name: "Wren", st: 13, dx: 14, climbing: 17, luck: 1 },
    { name: "Old Isolde", st: 10, dx: 12, weight_lb: 150 },
  ],
  obstacle: {
    sections: [
      { name: "The crag", preset: "mountain", height_ft: 30, ledge: true },
      { name: "The curtain wall", preset: "stone_wall", height_ft: 36 },
    ],
    scale: 2,
  },
  threat: "The goblin patrol",
  deadline: 6,
  pursuit: 6,
  roped: true,
};

/** Who climbs, and their dice. The opening is the same for everyone; what follows is left to chance. */
const OPENING = /** @type {const} */ ([
  [1, { climb: [1, 2, 2], cp: [6], bonus_cp: [5], obstacle: [6, 6, 5] }],
  [0, { climb: [4, 5, 3], cp: [6], obstacle: [6, 6, 6] }],
  [1, { climb: [3, 4, 4], cp: [6], obstacle: [6, 5, 6] }],
  [0, { climb: [2, 6, 3], cp: [3], obstacle: [3, 4, 2], obstacle_cp: [2] }],
]);

/** Whether the GM has put nothing of their own into it. @param {Seat} seat */
async function isSpare(seat) {
  const api = client(seat.token);
  const { name } = await api.get("campaigns/current");
  const kinds = ["climbs", "characters", "obstacles"];
  const [climbs, ...records] = await Promise.all(kinds.map((kind) => api.all(kind)));
  return name === CAMPAIGN && !records.flat().length && climbs.every((climb) => climb.name === CLIMB.name);
}

/** One campaign serves all of a browser's demonstrations, since each costs the host room. */
async function demonstrationSeat() {
  const known = findSeat(recall("demonstration", ""), "gm");
  try {
    if (known && (await isSpare(known))) return known;
  } catch (error) {
    if (!known || !isRefusal(error, "unauthorized")) throw error;
    forgetSeat(known);
  }
  const seat = seatGm(await anyone.postOnce("campaigns", { name: CAMPAIGN }));
  remember("demonstration", seat.campaign);
  return seat;
}

/** One that has been played or changed is the GM's own by now, so a fresh one goes beside it. @param {Seat} seat */
async function stage(seat) {
  const api = client(seat.token);
  const staged = recall("demonstration.climb", "");
  const untouched = (await api.all("climbs")).some(({ id, version }) => id === staged && version === OPENING.length);
  if (untouched) return staged;
  /** @type {Climb} */
  const { id, climbers } = await api.post("climbs", CLIMB);
  for (const [place, dice] of OPENING) {
    await api.post(`climbs/${id}/turns`, { character_id: climbers[place].character_id, dice });
  }
  remember("demonstration.climb", id);
  return id;
}

export async function startDemonstration() {
  const seat = await demonstrationSeat().catch((error) => {
    if (!isRefusal(error, "unauthorized", "forbidden", "limit_reached", "database_away")) throw error;
  });
  location.hash = seat ? addressOf(seat, await stage(seat)) : "#practice";
}
