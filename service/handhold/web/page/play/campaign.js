/** A campaign: its climbs and, for the GM, its characters and settings. */

import { client } from "../core/api.js";
import { confirmThen } from "../core/dialog.js";
import { h, heading, panel, refill } from "../core/dom.js";
import { tick } from "../core/fields.js";
import { group } from "../core/form.js";
import { button, notice } from "../core/notice.js";
import { addressOf } from "../core/seats.js";
import { dotted, SYSTEMS } from "../core/words.js";
import { charactersPanel } from "./characters.js";
import { startClimb } from "./new-climb.js";
import { invite, showGmToken } from "./tokens.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Climb, Schemas } from "../core/types.js" */

/** @param {Seat} seat */
async function climbsPanel(seat) {
  const [api, list, isGm] = [client(seat.token), h("ul", { class: "records" }), seat.role === "gm"];

  /** @param {Climb} climb */
  function row({ id, name, system, status, hidden }) {
    /** @param {string} verb @param {() => Promise<unknown>} work */
    const tool = (verb, work) =>
      button(verb, () => work().then(load), {
        class: "quiet",
        "aria-label": `${verb} ${name}`,
        "data-key": id + (verb === "Delete"),
      });
    const about = h(
      "small",
      {},
      dotted(SYSTEMS[system], status === "active" ? "under way" : "ended", hidden && "hidden"),
    );
    return h(
      "li",
      {},
      h("div", {}, h("a", { href: addressOf(seat, id) }, name), about),
      isGm && tool(hidden ? "Reveal" : "Hide", () => api.patch(`climbs/${id}`, { hidden: !hidden })),
      isGm &&
        tool("Delete", () =>
          confirmThen(`Delete ${name}?`, "Its log goes with it, for good.", "Delete", () => api.delete(`climbs/${id}`)),
        ),
    );
  }

  async function load() {
    const climbs = await api.all("climbs");
    refill(list, climbs.length ? climbs.map(row) : h("li", { class: "soft" }, "No climbs yet."));
  }

  await load();
  const tools = isGm
    ? [
        button("Start a CP climb", () => startClimb(seat, "cp"), { class: "primary" }),
        button("Start a TGS climb", () => startClimb(seat, "tgs"), { class: "primary" }),
      ]
    : [button("Look again", load)];
  return panel("Climbs", list, h("div", { class: "row" }, tools));
}

/** @param {Seat} seat @param {Schemas["CurrentCampaign"]} campaign */
function settingsPanel(seat, campaign) {
  const dice = group(
    "",
    [{ ...tick("players_roll_dice", "Players may type in their own dice"), wide: true }],
    campaign,
  );
  dice.node.addEventListener("change", async () => {
    const wanted = dice.read();
    try {
      await client(seat.token).patch("campaigns/current", wanted);
    } catch (error) {
      dice.write({ players_roll_dice: !wanted.players_roll_dice });
      notice(error);
    }
  });
  const tokens = [button("Invite players", () => invite(seat)), button("Show my GM token", () => showGmToken(seat))];
  const warning = h("small", {}, "Only this browser holds your GM token. Copy it somewhere safe.");
  return panel("The table", dice.node, h("div", { class: "row" }, tokens), warning);
}

/** @param {Seat} seat */
export async function campaignView(seat) {
  /** @type {Schemas["CurrentCampaign"]} */
  const campaign = await client(seat.token).get("campaigns/current");
  const climbs = await climbsPanel(seat);
  if (seat.role !== "gm") {
    return h("div", { class: "play-view narrow" }, heading(campaign.name, "You are a player here."), climbs);
  }
  const column = h("div", { class: "stack" }, climbs, settingsPanel(seat, campaign));
  const columns = h("div", { class: "pair" }, await charactersPanel(seat), column);
  return h("div", { class: "play-view campaign" }, heading(campaign.name, "You are the GM here."), columns);
}
