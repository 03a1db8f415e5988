/** Who has a way into the campaign. */

import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { linkFor } from "../core/seats.js";
import { counted, dotted } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { group } from "../forms/group.js";
import { copyable } from "./copyable.js";
import { invite } from "./invite.js";
import { records } from "./records.js";

/** @import { Client } from "../core/api.js" */
/** @import { Seat } from "../core/seats.js" */
/** @import { Schemas } from "../core/types.js" */

const PATH = "campaigns/current/tokens";
const LOSSES = {
  player: "Its link stops working at once. You can invite them again with a new one.",
  gm: "It stops working at once.",
  own: "This browser is using it, so you will be locked out here at once.",
};

/** @param {string} token */
function showGmToken(token) {
  return ask("A GM's token", [
    h("p", {}, "It can do everything in this campaign, so keep it from the players."),
    copyable("GM token", token),
    copyable("GM link, for another device", linkFor(token)),
  ]);
}

/** @param {Client} api */
async function addGm(api) {
  const holder = group("", [{ ...NAME, hint: "Who or what will hold it, such as a second GM or a bot." }]);
  /** @type {Schemas["IssuedToken"] | undefined} */
  const issued = await ask("Another GM token", [holder.node], {
    Make: () => api.postOnce(PATH, { role: "gm", ...holder.read() }),
  });
  if (issued) await showGmToken(issued.token);
}

/** @param {Client} api @param {Seat} seat @param {string} ownId The id of the seat's token. */
export async function tokensPanel(api, seat, ownId) {
  /** @param {Schemas["Token"]} token */
  function describe({ id, role, name: given, character_ids, created_at }) {
    const name = given ?? (role === "gm" ? "The GM's first token" : "The players' first link");
    const reach = character_ids ? `Plays ${counted(character_ids.length, "climber")}` : "Plays any climber";
    const made = `made ${new Date(created_at).toLocaleDateString()}`;
    const about = [dotted(role === "gm" ? "GM" : reach, made), id === ownId && h("b", {}, "This browser is using it.")];
    const loss = LOSSES[id === ownId ? "own" : role];
    const Revoke = () => confirmThen(`Revoke “${name}”?`, loss, "Revoke", () => api.delete(`${PATH}/${id}`));
    return { id, name, about, tools: { Revoke } };
  }

  const list = await records(() => api.all(PATH), describe, "");
  const ways = [
    button("Invite players", async () => invite(seat, (await api.all("characters")).reverse()).then(list.load)),
    button("Show my GM token", () => showGmToken(seat.token)),
    button("Add a GM token", () => addGm(api).then(list.load), { class: "quiet" }),
  ];
  const warning = h("small", {}, "Only this browser holds your GM token. Copy it somewhere safe.");
  return panel("Links and tokens", h("div", { class: "row" }, ways), warning, list.node);
}
