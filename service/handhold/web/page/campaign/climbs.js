/** The campaign's climbs. */

import { confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { addressOf, setupAddress } from "../core/seats.js";
import { dotted, GAMES, listed, SYSTEMS } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { askFor } from "../forms/group.js";
import { allLabelled, when } from "./namesakes.js";
import { records } from "./records.js";

/** @param {Client} api @param {Climb & { label: string }} climb */
function toolsFor(api, { id, name, label, hidden }) {
  const path = `climbs/${id}`;
  return {
    [hidden ? "Reveal" : "Hide"]: () => api.patch(path, { hidden: !hidden }),
    Rename: () => askFor(`Rename ${label}`, NAME, "Rename", (typed) => api.patch(path, typed), { name }),
    Delete: () => confirmThen(`Delete ${label}?`, "Its log goes with it, for good.", "Delete", () => api.delete(path)),
  };
}

/** @param {Client} api @param {Seat} seat */
export async function climbsPanel(api, seat) {
  const isGm = seat.role === "gm";

  /** @param {Climb & { label: string }} climb */
  function describe(climb) {
    const { id, label, system, status, hidden, descending, climbers, created_at } = climb;
    const state = status === "active" ? "under way" : "ended";
    const about = [
      dotted(GAMES[system], descending && "going down", state, hidden && "hidden"),
      listed(climbers.map(({ name }) => name)),
      `Started ${when(created_at)}`,
    ];
    return { id, label, href: addressOf(seat, id), about, tools: isGm ? toolsFor(api, climb) : {} };
  }

  const empty = isGm ? "No climbs yet." : "No climbs yet. One will appear here when the GM starts it.";
  const list = await records(async () => (await allLabelled(api, "climbs")).reverse(), describe, empty);
  const starts = SYSTEMS.map((system) =>
    h("a", { class: "button primary", href: setupAddress(seat, system) }, `Start a ${GAMES[system]} climb`),
  );
  return { node: panel("Climbs", isGm && h("div", { class: "row" }, starts), list.node), load: list.load };
}
