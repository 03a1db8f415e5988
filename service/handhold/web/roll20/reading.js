// Reading what the seat follows, and drawing it when it has changed.

import { isTold, listAll, Refusal } from "../common/requests.js";
import { announce } from "./chat.js";
import { posting } from "./panel.js";
import { request } from "./service.js";
import { drawClimb, drawList } from "./views.js";

/** @param {Seat} now */
export async function refresh(now) {
  // A link is meant to be handed round, so one that would let anyone be the GM is pointed out.
  if (!now.drawn && (await request(now.token, "campaigns/current")).role !== now.role) {
    const wrongLink = "That link holds a GM's token. Use a player link.";
    const detail = now.role === "gm" ? "That is a players' token. Use the GM's." : wrongLink;
    throw new Refusal({ status: 403, code: "forbidden", detail, errors: {} });
  }
  await (now.climbId ? readClimb(now) : readList(now));
  now.hasWorked = true;
}

/** @param {Seat} now */
async function readList(now) {
  /** @type {Climb[]} */
  const climbs = await listAll((path) => request(now.token, path), "climbs?status=active");
  const drawn = JSON.stringify(climbs.map(({ id, name, hidden }) => [id, name, hidden]));
  if (drawn !== now.drawn) drawList(now, climbs);
  now.drawn = drawn;
}

/**
 * Tampermonkey can make one request wait for another, so this polls, and holds none open with `wait`.
 * @param {Seat} now
 */
async function readClimb(now) {
  /** @type {Climb} */
  const climb = await request(now.token, `climbs/${now.climbId}`);
  if (now.drawn && posting.value === "all") await readLog(now, climb);
  now.heard = climb.version;
  if (String(climb.version) !== now.drawn)
    drawClimb(now, climb, await request(now.token, `climbs/${climb.id}/choices`));
}

/**
 * Events later than `climb` wait for the next read, since the GM may have hidden it in between.
 * @param {Seat} now
 * @param {Climb} climb
 */
async function readLog(now, climb) {
  if (now.heard >= climb.version) return;
  const path = `climbs/${climb.id}/events?after=${now.heard}&render=roll20`;
  const events = await listAll((each) => request(now.token, each), path);
  for (const event of events.filter((each) => each.version <= climb.version && isTold(each))) {
    announce(event.digest ?? event.result, climb);
  }
}
