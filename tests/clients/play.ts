// Plays a party's climb with types generated from the spec. Its argument is the service's address.
import createClient from "openapi-fetch";
import type { paths } from "./handhold.js";

declare const process: { argv: string[] };

function client(token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  // The second type leaves out the text/plain form of each result.
  return createClient<paths, `application/${string}`>({ baseUrl: process.argv[2], headers });
}

async function ok<T>(asked: Promise<{ data?: T; error?: { detail: string } }>): Promise<T> {
  const { data, error } = await asked;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const campaign = await ok(client().POST("/v1/campaigns", { body: { name: "Generated" } }));
const [gm, player] = [client(campaign.gm_token), client(campaign.player_token)];
const character_ids: string[] = [];
for (const name of ["Doug", "Ann"]) {
  character_ids.push((await ok(gm.POST("/v1/characters", { body: { name, cp: { st: 14, dx: 14, climbing: 16 } } }))).id);
}
const wall = await ok(gm.POST("/v1/obstacles", { body: { name: "Wall", cp: { preset: "stone_wall", height_ft: 20 } } }));
let climb = await ok(
  gm.POST("/v1/climbs", { body: { system: "cp", obstacle_id: wall.id, character_ids, roped: true, seed: "generated" } }),
);

const path = { climb_id: climb.id };
while (climb.status === "active") {
  const offers = [...climb.climbers].sort((a, b) => a.rounds - b.rounds).flatMap((each) => each.actions);
  const [{ action, body }] = (["catches", "landings", "turns"] as const).flatMap((action) =>
    offers.filter((offer) => offer.action === action).map((offer) => ({ action, body: offer.body })),
  );
  const header = { "Idempotency-Key": `${climb.id}-${climb.version}` };
  climb = (await ok(player.POST(`/v1/climbs/{climb_id}/${action}`, { params: { path, header }, body }))).climb;
}

const body = { character_id: character_ids[0], expected_version: 0 };
const refused = await player.POST("/v1/climbs/{climb_id}/turns", { params: { path }, body });
const { items } = await ok(player.GET("/v1/climbs/{climb_id}/events", { params: { path, query: { limit: 200 } } }));
const catches = items.filter((each) => each.action === "catches").length;
console.log(...climb.climbers.map((each) => each.status), `${items.length} ${catches}`, refused.error?.code);
