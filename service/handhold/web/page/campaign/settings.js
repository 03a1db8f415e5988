/** The campaign itself: its one setting, its name, its backup and its end. */

import { button } from "../core/button.js";
import { ask } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { notice } from "../core/notice.js";
import { forgetSeat, seats } from "../core/seats.js";
import { NAME, text, tick } from "../forms/fields.js";
import { askFor, group } from "../forms/group.js";

/** @typedef {Schemas["CurrentCampaign"]} Campaign */

const PATH = "campaigns/current";
const DOWNLOAD_MS = 60_000;

/** @param {Client} api @param {Campaign} campaign */
function diceSwitch(api, campaign) {
  const field = { ...tick("players_roll_dice", "Players may type in their own dice"), wide: true };
  const dice = group("", [field], campaign);
  dice.onEdit("players_roll_dice", async () => {
    const wanted = dice.read();
    try {
      await api.patch(PATH, wanted);
    } catch (error) {
      dice.write({ players_roll_dice: !wanted.players_roll_dice });
      notice(error);
    }
  });
  return dice.node;
}

/** @param {Client} api @param {Campaign} campaign */
async function backUp(api, { name }) {
  const href = URL.createObjectURL(await api.file(`${PATH}/export`));
  h("a", { href, download: `${name} ${new Date().toISOString().slice(0, 10)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {Client} api @param {Campaign} campaign */
function remove(api, { id, name }) {
  const typed = group("", [text("confirm", "Type the campaign's name")]);
  const warning = h("p", {}, "Its characters, obstacles, climbs and links go with it, for good. Save a backup first.");
  return ask(`Delete ${name}?`, [warning, typed.node], {
    async Delete() {
      if (String(typed.read().confirm).toLowerCase() !== name.toLowerCase()) throw new Error("That is not its name.");
      await api.delete(`${PATH}?confirm=${id}`);
      for (const seat of seats()) if (seat.campaign === id) forgetSeat(seat);
      location.hash = "#play";
    },
  });
}

/** @param {Client} api @param {Campaign} campaign @param {() => void} onRename */
export function settingsPanel(api, campaign, onRename) {
  /** @param {Values} typed */
  async function rename(typed) {
    Object.assign(campaign, await api.patch(PATH, typed));
    onRename();
  }

  const tools = [
    button("Save a backup", () => backUp(api, campaign)),
    button("Rename the campaign", () => askFor("Rename the campaign", NAME, "Rename", rename, campaign)),
    button("Delete the campaign", () => remove(api, campaign), { class: "quiet" }),
  ];
  const restoring = h("small", {}, "Restore a backup under ", h("a", { href: "#play" }, "your campaigns"), ".");
  return panel("The campaign", diceSwitch(api, campaign), h("div", { class: "row" }, tools), restoring);
}
