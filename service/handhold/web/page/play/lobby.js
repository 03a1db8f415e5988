/** The campaigns that this browser knows, and the ways into another. */

import { isRefusal } from "../core/api.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, heading, panel, refill } from "../core/dom.js";
import { text } from "../core/fields.js";
import { group } from "../core/form.js";
import { button } from "../core/notice.js";
import { addressOf, forgetSeat, makeCampaign, seats, takeSeat } from "../core/seats.js";
import { startDemonstration } from "./demonstration.js";

/** @import { Seat } from "../core/seats.js" */

async function make() {
  const campaign = group("", [text("name", "Campaign name")]);
  const admin = group("", [{ ...text("token", "The host's admin token"), kind: "password" }]);
  admin.show(false);
  const seat = await ask("Make a campaign", [campaign.node, admin.node], {
    async Make() {
      try {
        return await makeCampaign(campaign.read().name, String(admin.read().token ?? ""));
      } catch (error) {
        if (!isRefusal(error, "unauthorized") || !admin.node.hidden) throw error;
        admin.show(true);
        admin.node.querySelector("input")?.focus();
        throw new Error("This service needs its admin token to make a campaign.");
      }
    },
  });
  if (seat) location.hash = addressOf(seat);
}

async function open() {
  const given = group("", [text("token", "Token or link")]);
  const address = await ask("Open a campaign", [given.node], {
    async Open() {
      const typed = String(given.read().token);
      const link = new URLSearchParams(typed.split("#")[1]);
      return addressOf((await takeSeat(link.get("token") ?? typed)).seat, link.get("climb"));
    },
  });
  if (address) location.hash = address;
}

export function lobbyView() {
  const list = h("ul", { class: "records" });

  /** @param {Seat} seat */
  function row(seat) {
    const warning = "The campaign stays on the server, but you will need its token to open it again.";
    async function forget() {
      await confirmThen(`Forget ${seat.name}?`, warning, "Forget", () => forgetSeat(seat));
      show();
    }
    const role = h("small", {}, seat.role === "gm" ? "As the GM" : "As a player");
    const forgetting = button("Forget", forget, { class: "quiet", "aria-label": `Forget ${seat.name}` });
    return h("li", {}, h("div", {}, h("a", { href: addressOf(seat) }, seat.name), role), forgetting);
  }

  function show() {
    refill(list, seats().length ? seats().map(row) : h("li", { class: "soft" }, "None in this browser yet."));
  }

  show();
  const ways = [
    button("Make a campaign", make, { class: "primary" }),
    button("Open with a token", open),
    button("Try a demonstration climb", startDemonstration, { class: "quiet" }),
  ];
  return h(
    "div",
    { class: "play-view narrow" },
    heading("Play", "A campaign keeps your characters, your climbs and every roll."),
    panel("Your campaigns", list, h("div", { class: "row" }, ways)),
  );
}
