/** The tokens that this browser holds. A seat is one role in one campaign, so a players' link never unseats the GM. */

import { client } from "./api.js";
import { recall, remember } from "./saved.js";

/** @import { Role, Schemas } from "./types.js" */
/** @typedef {{ campaign: string, name: string, role: Role, token: string, playerToken?: string }} Seat */

/** @returns {Seat[]} */
export const seats = () => recall("seats", []);

/** @param {Seat} seat */
const others = (seat) => seats().filter((each) => each.campaign !== seat.campaign || each.role !== seat.role);

/** @param {Seat} seat */
export const keepSeat = (seat) => remember("seats", [seat, ...others(seat)]);

/** @param {Seat} seat */
export const forgetSeat = (seat) => remember("seats", others(seat));

/** @param {string | null} campaign @param {string | null} role */
export const findSeat = (campaign, role) => seats().find((seat) => seat.campaign === campaign && seat.role === role);

/** @param {URLSearchParams} place */
export const seatAt = (place) => findSeat(place.get("campaign"), place.get("as"));

/** @param {Seat} seat @param {string | null} [climbId] */
export function addressOf(seat, climbId) {
  return `#${new URLSearchParams({ campaign: seat.campaign, as: seat.role, ...(climbId && { climb: climbId }) })}`;
}

/** @param {string} token */
export async function takeSeat(token) {
  /** @type {Schemas["CurrentCampaign"]} */
  const { id, name, role } = await client(token).get("campaigns/current");
  const seat = { ...findSeat(id, role), campaign: id, name, role, token };
  return { seat, isSaved: keepSeat(seat) };
}

/** @param {unknown} name @param {string} [adminToken] */
export async function makeCampaign(name, adminToken) {
  /** @type {Schemas["OpenedCampaign"]} */
  const made = await client(adminToken).postOnce("campaigns", { name });
  /** @type {Seat} */
  const seat = { campaign: made.id, name: made.name, role: "gm", token: made.gm_token, playerToken: made.player_token };
  keepSeat(seat);
  return seat;
}

/** The Roll20 userscript reads this form too. @param {string} token @param {string} [climbId] */
export function linkFor(token, climbId) {
  const configured = document.querySelector("meta[name=public-url]")?.getAttribute("content");
  const base = configured ? `${configured}/` : new URL(".", location.href).href;
  return `${base}#${new URLSearchParams({ token, ...(climbId && { climb: climbId }) })}`;
}
