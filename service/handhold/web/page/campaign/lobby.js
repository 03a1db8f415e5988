/** The campaigns that this browser knows, and the ways into another. */

import { client, isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, heading, panel } from "../core/dom.js";
import { addressOf, forgetSeat, seatGm, seats, takeSeat } from "../core/seats.js";
import { dotted } from "../core/words.js";
import { NAME, text } from "../forms/fields.js";
import { askFor, group } from "../forms/group.js";
import { startDemonstration } from "./demonstration.js";
import { toldApart, when } from "./namesakes.js";
import { records } from "./records.js";

/**
 * Makes a campaign and goes to it, asking for the host's admin token only if the service wants one.
 * @param {string} title @param {Child[]} children @param {string} verb @param {string} path @param {() => unknown} body
 */
function found(title, children, verb, path, body) {
  const admin = group("", [{ ...text("token", "The host's admin token"), kind: "password" }]);
  admin.show(false);
  return ask(title, [...children, admin.node], {
    async [verb]() {
      try {
        location.hash = addressOf(seatGm(await client(String(admin.read().token ?? "")).postOnce(path, body())));
      } catch (error) {
        if (!isRefusal(error, "unauthorized") || !admin.node.hidden) throw error;
        admin.show(true);
        admin.node.querySelector("input")?.focus();
        throw new Error("This service needs its admin token to make a campaign.");
      }
    },
  });
}

function make() {
  const campaign = group("", [{ ...NAME, label: "Campaign name" }]);
  return found("Make a campaign", [campaign.node], "Make", "campaigns", campaign.read);
}

function restore() {
  const chooser = h("input", { type: "file", accept: ".json,application/json", required: true });
  const children = [
    h("p", {}, "The backup becomes a separate campaign, with new links. Nothing is overwritten."),
    h("label", { class: "field" }, h("span", {}, "Backup file"), chooser),
  ];
  return found("Restore a backup", children, "Restore", "campaigns/imports?as=copy", () => chooser.files?.[0]);
}

function open() {
  return askFor("Open a campaign", text("link", "Token or link"), "Open", async (given) => {
    const typed = String(given.link);
    const link = new URLSearchParams(typed.split("#")[1]);
    location.hash = addressOf((await takeSeat(link.get("token") ?? typed)).seat, link.get("climb"));
  });
}

/** The latest used comes first. A campaign's number goes by its age, and is the same in both roles. */
function labelledSeats() {
  const campaigns = [...new Map(seats().map((seat) => [seat.campaign, seat])).values()];
  const labelled = toldApart(campaigns.sort((a, b) => (a.made ?? "").localeCompare(b.made ?? "")));
  const labels = new Map(labelled.map(({ campaign, label }) => [campaign, label]));
  return seats().map((seat) => ({ ...seat, label: labels.get(seat.campaign) ?? seat.name }));
}

/** @param {Seat & { label: string }} seat */
function describe(seat) {
  const warning = "The campaign stays on the server, but you will need its token to open it again.";
  return {
    id: seat.campaign + seat.role,
    label: seat.label,
    href: addressOf(seat),
    about: [dotted(seat.role === "gm" ? "As the GM" : "As a player", seat.made && `made ${when(seat.made)}`)],
    tools: { Forget: () => confirmThen(`Forget ${seat.label}?`, warning, "Forget", () => forgetSeat(seat)) },
  };
}

export async function lobbyView() {
  const list = await records(labelledSeats, describe, "None in this browser yet.");
  const ways = [
    button("Make a campaign", make, { class: "primary" }),
    button("Open with a token", open),
    button("Restore a backup", restore),
    button("Try a demonstration climb", startDemonstration, { class: "quiet" }),
  ];
  return h(
    "div",
    { class: "play-view narrow stack tight" },
    heading("Play", "A campaign keeps your characters, your climbs and every roll."),
    panel("Your campaigns", list.node, h("div", { class: "row" }, ways)),
  );
}
