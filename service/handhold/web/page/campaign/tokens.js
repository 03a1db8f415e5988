/** Who has a way into the campaign. */

import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { linkFor } from "../core/seats.js";
import { dotted, listed } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { askFor } from "../forms/group.js";
import { copyable } from "./copyable.js";
import { invite } from "./invite.js";
import { allLabelled, toldApart, when } from "./namesakes.js";
import { records } from "./records.js";

const PATH = "campaigns/current/tokens";
const UNNAMED = { gm: "The GM's first token", player: "The players' first link" };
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
  const holder = { ...NAME, hint: "Who or what will hold it, such as a second GM or a bot." };
  /** @type {Schemas["IssuedToken"] | undefined} */
  const issued = await askFor("Another GM token", holder, "Make", (who) => api.postOnce(PATH, { role: "gm", ...who }));
  if (issued) await showGmToken(issued.token);
}

/** Oldest first. @param {Client} api */
export async function allTokens(api) {
  /** @type {Schemas["Token"][]} */
  const tokens = (await api.all(PATH)).reverse();
  return toldApart(tokens.map((token) => ({ ...token, name: token.name ?? UNNAMED[token.role] })));
}

/** Each token, with the names of those whom it plays. @param {Client} api */
async function withClimbers(api) {
  const [tokens, characters] = await Promise.all([allTokens(api), allLabelled(api, "characters")]);
  /** They were deleted, or are only in a climb. @param {string} id */
  const nameOf = (id) => characters.find((each) => each.id === id)?.label ?? "someone who is not among the characters";
  return tokens.reverse().map((token) => ({ ...token, plays: token.character_ids?.map(nameOf) ?? ["any climber"] }));
}

/** @param {Client} api @param {Seat} seat @param {string} ownId The id of the seat's token. */
export async function tokensPanel(api, seat, ownId) {
  /** @param {Schemas["Token"] & { label: string, plays: string[] }} token */
  function describe({ id, role, label, plays, created_at }) {
    const line = dotted(role === "gm" ? "GM" : `Plays ${listed(plays)}`, `made ${when(created_at)}`);
    const about = [line, id === ownId && h("b", {}, "This browser is using it.")];
    const loss = LOSSES[id === ownId ? "own" : role];
    const Revoke = () => confirmThen(`Revoke “${label}”?`, loss, "Revoke", () => api.delete(`${PATH}/${id}`));
    return { id, label, about, tools: { Revoke } };
  }

  const list = await records(() => withClimbers(api), describe, "");
  const ways = [
    button("Invite players", async () => invite(seat, await allLabelled(api, "characters")).then(list.load)),
    button("Show my GM token", () => showGmToken(seat.token)),
    button("Add a GM token", () => addGm(api).then(list.load), { class: "quiet" }),
  ];
  const warning = h("small", {}, "Only this browser holds your GM token. Copy it somewhere safe.");
  return { node: panel("Links and tokens", h("div", { class: "row" }, ways), warning, list.node), load: list.load };
}
