// The token in use and the climb that it follows, kept in step with the service.

import { newKey, newQueue, Refusal } from "../common/requests.js";
import { outbox, postToChat } from "./chat.js";
import { chatWarning, say, seatButtons, signIn, view } from "./panel.js";
import { linkTo, request } from "./service.js";

const POLL_MS = 2000;

/** @type {Seat | null} */
let seat = null;
const inTurn = newQueue();
let isFailing = false;
/** @type {(now: Seat) => Promise<void>} */
let catchUp;

/** @param {typeof catchUp} read Brings the panel up to date. It is run after every job, and at every poll. */
export function startPolling(read) {
  catchUp = read;
  const poll = () => enqueue(() => {}).then(() => setTimeout(poll, POLL_MS));
  poll();
}

/**
 * One job at a time, so that a poll and a press never both post a result.
 * @param {() => unknown} job The panel is brought up to date after it.
 */
export const enqueue = (job) => inTurn(() => Promise.resolve(job()).then(sync)).catch((error) => say(error.message));

/** @param {Pick<Seat, "token" | "role" | "climbId" | "hasWorked"> | null} given Null leaves the campaign. */
export function takeSeat(given) {
  seat = given && { ...given, drawn: "", heard: 0, order: null };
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
    if (seat) await catchUp(seat);
    if (isFailing) say("");
    isFailing = false;
  } catch (error) {
    isFailing = !(error instanceof Refusal);
    // A climb that was hidden or deleted leaves the token good for others.
    if (error instanceof Refusal && error.problem.status === 404 && seat?.hasWorked) follow("");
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
  view.disabled = false;
  postToChat();
}
