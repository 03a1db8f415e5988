/** A campaign: its climbs and, for the GM, its characters, obstacles, links and settings. */

import { client, isRefusal } from "../core/api.js";
import { fill, h, heading } from "../core/dom.js";
import { showCondition } from "../core/notice.js";
import { changeSeat } from "../core/seats.js";
import { watch } from "../core/watch.js";
import { deadEnd } from "../views/dead-end.js";
import { charactersPanel } from "./characters.js";
import { climbsPanel } from "./climbs.js";
import { obstaclesPanel } from "./obstacles.js";
import { settingsPanel } from "./settings.js";
import { tokensPanel } from "./tokens.js";

/** @param {Seat} seat @param {AbortSignal} leaving */
export async function campaignView(seat, leaving) {
  const [api, isGm] = [client(seat.token), seat.role === "gm"];
  const [top, stranded] = [h("div"), h("div", { class: "stranded", role: "status" })];
  /** @type {Schemas["CurrentCampaign"]} */
  const campaign = await api.get("campaigns/current");

  function showName() {
    changeSeat(seat, { name: campaign.name, made: campaign.created_at });
    fill(top, heading(campaign.name, isGm ? "You are the GM here." : "You are a player here."));
  }

  /** @param {HTMLElement} climbs */
  async function gmPanels(climbs) {
    const [obstacles, tokens] = await Promise.all([obstaclesPanel(api), tokensPanel(api, seat, campaign.token_id)]);
    const characters = await charactersPanel(api, campaign.id, tokens.load);
    const settings = settingsPanel(api, campaign, showName);
    const left = h("div", { class: "stack" }, climbs, characters, obstacles);
    return h("div", { class: "pair" }, left, h("div", { class: "stack" }, tokens.node, settings));
  }

  /** A climb that ends or begins can leave a player with nobody to play, or bring them back. */
  async function catchUp() {
    await climbs.load();
    const { notice } = campaign.character_ids ? await api.get("campaigns/current") : campaign;
    fill(stranded, notice && h("p", { class: "warning" }, notice));
  }

  showName();
  const climbs = await climbsPanel(api, seat);
  const body = isGm ? await gmPanels(climbs.node) : climbs.node;
  const view = h("div", { class: `play-view ${isGm ? "campaign" : "narrow stack tight"}` }, top, stranded, body);
  watch(api, "climbs", leaving, catchUp, (error) => {
    const isShutOut = isRefusal(error, "unauthorized");
    showCondition(isShutOut ? null : error);
    if (isShutOut) fill(view, deadEnd(error));
  });
  return view;
}
