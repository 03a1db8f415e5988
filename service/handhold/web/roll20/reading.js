// Reading what the seat follows, and drawing it when it has changed.

import { listAll, Refusal } from "../common/requests.js";
import { announce } from "./chat.js";
import { posting } from "./panel.js";
import { request } from "./service.js";
import { drawClimb, drawList } from "./views.js";

/** @import { Climb } from "../common/types.js" */
/** @import { Seat } from "./seat.js" */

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
  if (String(climb.version) === now.drawn) return;
  drawClimb(now, climb, await request(now.token, `climbs/${climb.id}/choices`));
  now.drawn = String(climb.version);
}

/**
 * Events later than `climb` wait for the next read, since the GM may have hidden it in between.
 * @param {Seat} now
 * @param {Climb} climb
 */
async function readLog(now, climb) {
  let isMore = true;
  while (isMore && now.heard < climb.version) {
    const page = await request(now.token, `climbs/${climb.id}/events?after=${now.heard}&render=roll20`);
    for (const { version, result } of page.items) {
      if (version > climb.version) return;
      announce(result, climb);
      now.heard = version;
    }
    isMore = page.next !== null;
  }
}
