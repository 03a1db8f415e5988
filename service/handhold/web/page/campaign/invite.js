/** A link for the players, with a warning wherever it would not work. */

import { client, isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { ask } from "../core/dialog.js";
import { h, refill } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { changeSeat, findSeat, linkFor } from "../core/seats.js";
import { listed } from "../core/words.js";
import { tick } from "../forms/fields.js";
import { group } from "../forms/group.js";
import { ticksFor } from "../forms/ticks.js";
import { copyable } from "./copyable.js";

const WHOM = "Each player gets a link of their own. Tick the climber, or the climbers, of one player.";
const NOBODY = "Add the characters first, so that each player can have a link for their own.";
const EVERYONE = tick("everyone", "One link for the whole table", "Whoever holds it can play every climber.");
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
  const invitations = { ...findSeat(seat.campaign, seat.role)?.invitations, [keyOf(guests)]: token };
  changeSeat(seat, guests.length ? { invitations } : { playerToken: token });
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
  const [who, table] = [ticksFor(guests, () => guests.length === 1), group("", [EVERYONE])];
  const link = h("div", { class: "stack tight" });
  let asked = 0;

  /** Each new link is a new token, so it waits for the button. @param {typeof knownToken} find */
  async function show(find) {
    const [mine, isForAll] = [++asked, Boolean(table.read().everyone)];
    const chosen = isForAll ? [] : who.chosen();
    who.show(!isForAll);
    const making = button("Make the link", () => show(newToken), { class: "primary" });
    if (find === knownToken) refill(link);
    if (!isForAll && !chosen.length) return;
    const shown = await find(seat, chosen).then(
      (token) => (token ? copyable(labelOf(chosen), linkFor(token, climb?.id)) : making),
      (error) => [h("p", { class: "error", role: "alert" }, inWords(error)), making],
    );
    if (mine === asked) refill(link, shown);
  }

  for (const { node } of [who, table]) node.addEventListener("input", () => show(knownToken));
  await show(knownToken);
  await ask("Invite players", [
    h("p", {}, guests.length ? WHOM : NOBODY),
    who.node,
    link,
    table.node,
    climb?.hidden && hiddenWarning(seat, climb),
    LOCAL.test(new URL(linkFor("")).hostname) && localWarning(),
  ]);
}
