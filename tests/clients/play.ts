// Plays a party's climb with types generated from the spec. Its argument is the service's address.
import createClient from "openapi-fetch";
import type { paths } from "./handhold.js";

declare const process: { argv: string[] };

function client(token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl: process.argv[2], headers });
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
const wall = await ok(
  gm.POST("/v1/obstacles", {
    body: { name: "Wall", cp: { preset: "stone_wall", height_ft: 20 }, terms: { deadline: 12, threat: "The guards" } },
  }),
);
const started = await ok(gm.POST("/v1/climbs", { body: { obstacle_id: wall.id, character_ids, seed: "generated" } }));
const path = { climb_id: started.id };
const TAKE = "/v1/climbs/{climb_id}/choices/{choice_id}";

const { choices } = await ok(gm.GET("/v1/climbs/{climb_id}/choices", { params: { path } }));
const hazard = choices.find((each) => each.action === "hazards");
if (!hazard?.inputs) throw new Error("The GM has no hazard to throw.");
const arrow = { [hazard.inputs.required[0]]: "An arrow", damage: (hazard.inputs.properties.damage.minimum ?? 9) + 2 };
await ok(gm.POST(TAKE, { params: { path: { ...path, choice_id: hazard.id } }, body: arrow }));

let menu = await ok(player.GET("/v1/climbs/{climb_id}/choices", { params: { path } }));
while (menu.suggested) {
  const header = { "Idempotency-Key": `${started.id}-${menu.version}` };
  const params = { path: { ...path, choice_id: menu.suggested.id }, header };
  menu = (await ok(player.POST(TAKE, { params, body: { version: menu.version } }))).menu;
}

const refused = await player.POST(TAKE, { params: { path: { ...path, choice_id: "next" } }, body: { version: 0 } });
const { climbers } = await ok(player.GET("/v1/climbs/{climb_id}", { params: { path } }));
const { items } = await ok(player.GET("/v1/climbs/{climb_id}/events", { params: { path, query: { limit: 200 } } }));
console.log(
  ...climbers.map((each) => `${each.status}:${each.damage}`),
  ...items.map((each) => each.action),
  refused.error?.code,
);
