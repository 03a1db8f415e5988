/** The tokens that this browser holds. A seat is one role in one campaign, so a players' link never unseats the GM. */

import { client } from "./api.js";
import { recall, remember } from "./saved.js";

/**
 * @typedef {object} Seat
 * @property {string} campaign
 * @property {string} name
 * @property {Schemas["Role"]} role
 * @property {string} token
 * @property {string} [made] When the campaign was.
 * @property {string} [playerToken] The token of the GM's invitation for the whole table.
 * @property {Record<string, string>} [invitations] The tokens of the GM's invitations for chosen climbers, by their ids.
 */

/** @returns {Seat[]} */
export const seats = () => recall("seats", []);

/** @param {Seat} seat */
const others = (seat) => seats().filter((each) => each.campaign !== seat.campaign || each.role !== seat.role);

/** @param {Seat} seat */
const keepSeat = (seat) => remember("seats", [seat, ...others(seat)]);

/** @param {Seat} seat */
export const forgetSeat = (seat) => remember("seats", others(seat));

/** @param {string | null} campaign @param {string | null} role */
export const findSeat = (campaign, role) => seats().find((seat) => seat.campaign === campaign && seat.role === role);

/** Another tab may have added to the seat since this one read it. @param {Seat} seat @param {Partial<Seat>} changes */
export const changeSeat = (seat, changes) => keepSeat(Object.assign(seat, findSeat(seat.campaign, seat.role), changes));

/** @param {URLSearchParams} place */
export const seatAt = (place) => findSeat(place.get("campaign"), place.get("as"));

/** @param {Seat} seat @param {string | null} [climbId] */
export function addressOf(seat, climbId) {
  return `#${new URLSearchParams({ campaign: seat.campaign, as: seat.role, ...(climbId && { climb: climbId }) })}`;
}

/** @param {Seat} seat @param {System} system */
export const setupAddress = (seat, system) => `${addressOf(seat)}&new=${system}`;

/** @param {string} token */
export async function takeSeat(token) {
  /** @type {Schemas["CurrentCampaign"]} */
  const { id, name, role, created_at: made } = await client(token).get("campaigns/current");
  const seat = { ...findSeat(id, role), campaign: id, name, role, token, made };
  return { seat, isSaved: keepSeat(seat) };
}

/** Seats the GM of a campaign that has just been made or restored. @param {Schemas["OpenedCampaign"]} opened */
export function seatGm({ id, name, gm_token, player_token, created_at }) {
  /** @type {Seat} */
  const seat = { campaign: id, name, role: "gm", token: gm_token, playerToken: player_token, made: created_at };
  keepSeat(seat);
  return seat;
}

/** The Roll20 userscript reads this form too. @param {string} token @param {string} [climbId] */
export function linkFor(token, climbId) {
  const configured = document.querySelector("meta[name=public-url]")?.getAttribute("content");
  const base = configured ? `${configured}/` : new URL(".", location.href).href;
  return `${base}#${new URLSearchParams({ token, ...(climbId && { climb: climbId }) })}`;
}
