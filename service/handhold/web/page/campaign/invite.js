/** A link for the players, with a warning wherever it would not work. */

import { client, isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { ask } from "../core/dialog.js";
import { h, refill } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { keepSeat, linkFor } from "../core/seats.js";
import { listed } from "../core/words.js";
import { ticksFor } from "../forms/ticks.js";
import { copyable } from "./copyable.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Climb, Schemas } from "../core/types.js" */
/** @import { Person } from "../forms/ticks.js" */

const WHOM = "Tick the climbers that this link may play. With nobody ticked, it is for the whole table.";
const MOST_NAME_LETTERS = 100;
const LOCAL = /^(localhost$|.*\.localhost$|127\.|0\.0\.0\.0$|\[::1?\])/;

const localWarning = () =>
  h(
    "p",
    { class: "warning" },
    "This link works only on this computer, and not on a player's phone. To mend that, start Handhold with ",
    h("code", {}, "handhold serve --host 0.0.0.0"),
    " and set ",
    h("code", {}, "HANDHOLD_PUBLIC_URL"),
    " to this computer's address on your network, such as http://192.168.1.20:8000.",
  );

/** @param {Person[]} guests */
const keyOf = (guests) => guests.map(({ id }) => id).join();

/** @param {Person[]} guests With none, the link is the whole table's. */
const labelOf = (guests) => (guests.length ? `Link for ${listed(guests.map(({ name }) => name))}` : "Players' link");

/** The token given out before, unless it has been revoked. @param {Seat} seat @param {Person[]} guests */
async function knownToken(seat, guests) {
  const token = guests.length ? seat.invitations?.[keyOf(guests)] : seat.playerToken;
  try {
    return token && (await client(token).get("campaigns/current")) ? token : null;
  } catch (error) {
    if (isRefusal(error, "unauthorized")) return null;
    throw error;
  }
}

/** @param {Seat} seat @param {Person[]} guests */
async function newToken(seat, guests) {
  const name = [...listed(guests.map((guest) => guest.name))].slice(0, MOST_NAME_LETTERS).join("");
  const holder = guests.length ? { name, character_ids: guests.map(({ id }) => id) } : { name: "Players' link" };
  /** @type {Schemas["IssuedToken"]} */
  const { token } = await client(seat.token).postOnce("campaigns/current/tokens", { role: "player", ...holder });
  if (guests.length) seat.invitations = { ...seat.invitations, [keyOf(guests)]: token };
  else seat.playerToken = token;
  keepSeat(seat);
  return token;
}

/** @param {Seat} seat @param {Climb} climb */
function hiddenWarning(seat, climb) {
  async function reveal() {
    await client(seat.token).patch(`climbs/${climb.id}`, { hidden: false });
    note.remove();
  }
  const words = h("p", {}, "This climb is hidden. Players who follow the link will wait until you reveal it.");
  const note = h("div", { class: "warning stack tight" }, words, button("Reveal it now", reveal));
  return note;
}

/** @param {Seat} seat @param {Person[]} guests @param {Climb} [climb] */
export async function invite(seat, guests, climb) {
  const [who, link] = [ticksFor(guests), h("div", { class: "stack tight" })];

  /** Each new link is a new token, so it waits for the button. @param {typeof knownToken} find */
  async function show(find) {
    const chosen = who.chosen();
    const making = button("Make the link", () => show(newToken), { class: "primary" });
    if (find === knownToken) refill(link);
    const shown = await find(seat, chosen).then(
      (token) => (token ? copyable(labelOf(chosen), linkFor(token, climb?.id)) : making),
      (error) => [h("p", { class: "error", role: "alert" }, inWords(error)), making],
    );
    if (keyOf(chosen) === keyOf(who.chosen())) refill(link, shown);
  }

  who.node.addEventListener("input", () => show(knownToken));
  await show(knownToken);
  await ask("Invite players", [
    guests.length > 0 && h("p", {}, WHOM),
    who.node,
    link,
    climb?.hidden && hiddenWarning(seat, climb),
    LOCAL.test(new URL(linkFor("")).hostname) && localWarning(),
  ]);
}
