// The token in use and the climb that it follows, kept in step with the service.

import { listAll } from "../common/lists.js";
import { announce, outbox, postToChat } from "./chat.js";
import { chatWarning, posting, say, seatButtons, signIn, view } from "./panel.js";
import { linkTo, newKey, Refusal, request } from "./service.js";
import { drawClimb, drawList } from "./views.js";

/** @import { Climb } from "../common/types.js" */

/**
 * @typedef {object} Seat
 * @property {string} token
 * @property {string} role What the token was given as: "gm" or "player".
 * @property {string} climbId Empty while the list of climbs is shown.
 * @property {boolean} hasWorked Whether the service has ever shown this token what it asked for.
 * @property {string} drawn Stands for what was last drawn, so that buttons are replaced only when they change.
 * @property {number} heard The climb's version up to which results have been dealt with.
 * @property {number} [roundsFrom] The climb's version before this panel's latest action, if that was a fast-forward.
 * @property {{path: string, body: object, key: string, onReply: (reply: any) => void} | null} order An unanswered press.
 */

/** @type {Seat | null} */
let seat = null;
let queue = Promise.resolve();
let isFailing = false;

/**
 * One job at a time, so that a poll and a press never both post a result.
 * @param {() => unknown} job The panel is brought up to date after it.
 */
export function enqueue(job) {
  queue = queue
    .then(job)
    .then(sync)
    .catch((error) => say(error.message));
  return queue;
}

/** @param {Pick<Seat, "token" | "role" | "climbId" | "hasWorked"> | null} given Null leaves the campaign. */
export function takeSeat(given) {
  seat = given && { ...given, drawn: "", heard: 0, roundsFrom: undefined, order: null };
  // The extension's storage, which Roll20's page cannot read.
  GM_setValue("link", seat ? linkTo(seat.token, seat.climbId) : "");
  GM_setValue("role", seat?.role ?? "player");
  view.replaceChildren();
  signIn.hidden = Boolean(seat);
  seatButtons.hidden = !seat;
  say("");
}

/** @param {string} climbId Empty for the list of climbs. */
export const follow = (climbId) => takeSeat(seat && { ...seat, climbId });

/**
 * @param {Seat} now
 * @param {string} path
 * @param {object} body
 * @param {(reply: any) => void} onReply
 */
export function post(now, path, body, onReply) {
  if (now !== seat || now.order) return;
  now.order = { path, body: { ...body, render: ["roll20"] }, key: newKey(), onReply };
  view.disabled = true;
  enqueue(() => say(""));
}

async function sync() {
  try {
    if (seat?.order) await sendOrder(seat, seat.order);
    if (seat) await refresh(seat);
    if (isFailing) say("");
    isFailing = false;
  } catch (error) {
    isFailing = !(error instanceof Refusal);
    // A climb that was hidden or deleted leaves the token good for others.
    if (error instanceof Refusal && error.status === 404 && seat?.hasWorked) follow("");
    else if (error instanceof Refusal) takeSeat(null);
    throw error;
  } finally {
    view.disabled = Boolean(seat?.order);
    postToChat();
    chatWarning.hidden = !outbox.length;
  }
}

/**
 * A press that gets no answer goes again at each poll. Under the same key, it is played only once.
 * @param {Seat} now
 * @param {NonNullable<Seat["order"]>} order
 */
async function sendOrder(now, { path, body, key, onReply }) {
  try {
    onReply(await request(now.token, path, { body, key }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isFailing = false;
    say(error.message);
  }
  now.order = null;
}

/** @param {Seat} now */
async function refresh(now) {
  // A link is meant to be handed round, so one that would let anyone be the GM is pointed out.
  if (!now.drawn && (await request(now.token, "campaigns/current")).role !== now.role) {
    const wrongLink = "That link holds a GM's token. Use a player link.";
    throw new Refusal(now.role === "gm" ? "That is a players' token. Use the GM's." : wrongLink);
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
