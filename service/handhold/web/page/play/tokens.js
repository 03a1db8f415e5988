/** Handing out the players' link, and the GM's own token. */

import { client } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { button } from "../core/notice.js";
import { keepSeat, linkFor } from "../core/seats.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Schemas } from "../core/types.js" */

/** @param {string} label @param {string} value */
function copyable(label, value) {
  const [input, said] = [h("input", { readonly: true, value }), h("small", { role: "status" })];
  input.addEventListener("focus", () => input.select());
  async function copy() {
    input.focus();
    try {
      await navigator.clipboard.writeText(value);
      said.textContent = "Copied.";
    } catch {
      // There is no clipboard API on plain http.
      said.textContent = document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.";
    }
  }
  const field = h("label", { class: "field" }, h("span", {}, label), input);
  return h("div", { class: "copyable" }, field, button("Copy", copy), said);
}

/** @param {Seat} seat @returns {Promise<string>} */
async function mint(seat) {
  /** @type {Schemas["IssuedToken"]} */
  const { token } = await client(seat.token).postOnce("campaigns/current/tokens", {
    role: "player",
    name: "Players' link",
  });
  seat.playerToken = token;
  keepSeat(seat);
  return token;
}

/** @param {Seat} seat @param {string} [climbId] */
export async function invite(seat, climbId) {
  const link = linkFor(seat.playerToken ?? (await mint(seat)), climbId);
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);
  const parts = [
    h(
      "p",
      {},
      "Whoever has this link can follow and play any climb that is not hidden. A new token leaves the old ones working.",
    ),
    copyable("Players' link", link),
    isLocal &&
      h(
        "p",
        { class: "note" },
        "This address works only on this machine. For other devices, the host can set HANDHOLD_PUBLIC_URL.",
      ),
  ];
  if (await ask("Invite players", parts, { Done: () => "", "Make a new token": () => mint(seat) }))
    await invite(seat, climbId);
}

/** @param {Seat} seat */
export function showGmToken(seat) {
  return ask("Your GM token", [
    h("p", {}, "It can do everything in this campaign, so keep it from the players."),
    copyable("GM token", seat.token),
    copyable("GM link, for another device", linkFor(seat.token)),
  ]);
}
