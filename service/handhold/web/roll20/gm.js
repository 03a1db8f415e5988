// The dialogs that only the GM has: starting a climb, and undoing several actions.

import { checkboxRow, element, selectRow } from "../common/elements.js";
import { isTold, listAll, newKey } from "../common/requests.js";
import { setupForm } from "../common/setup.js";
import { announce } from "./chat.js";
import { ask, posting } from "./panel.js";
import { enqueue, follow, post } from "./seat.js";
import { request } from "./service.js";

/** @typedef {{summary: string}} Told */

// One page of the log, which is also the most turns that one fast-forward plays.
const EVENTS_OFFERED = 200;

/**
 * @param {Seat} now
 * @param {System} system
 */
export async function startClimb(now, system) {
  const get = (/** @type {string} */ path) => request(now.token, path);
  const characters = (await listAll(get, "characters")).filter((character) => character[system]).reverse();
  if (!characters.length) throw new Error("The campaign has no characters for that game. Add some on the table page.");
  const form = await setupForm(system, get);
  const party = characters.map(({ id, name }) => checkboxRow(name, id, true));
  const order = await ask({
    ...form,
    rows: [
      element("fieldset", {}, element("legend", {}, "Climbing"), ...party),
      checkboxRow("Hidden", "hidden", false, "Players cannot see it, and its results are whispered to you."),
      ...form.rows,
    ],
    read: (values) => ({
      ...form.read(values),
      character_ids: characters.map(({ id }) => id).filter((id) => values[id]),
      ...(values.hidden && { hidden: true }),
    }),
    preview: async (body) => request(now.token, "climbs/previews", { body: checked(body), key: newKey() }),
  });
  if (!order) return;
  post(now, "climbs", checked(order), (climb) => {
    follow(climb.id);
    // This reply's own text holds advice for the GM, so chat gets that of a plain read.
    const announceStart = async () => announce(await get(`climbs/${climb.id}?render=roll20`), climb);
    if (posting.value !== "none") enqueue(announceStart);
  });
}

/** @param {Record<string, any>} order */
function checked(order) {
  if (!order.character_ids.length) throw new Error("Tick at least one climber.");
  return order;
}

/**
 * @param {Seat} now
 * @param {Climb} climb
 */
export async function undoBack(now, climb) {
  const after = Math.max(0, climb.version - EVENTS_OFFERED);
  /** @type {{items: {version: number, back_to: number | null, result: Told, digest: Told | null}[]}} */
  const { items } = await request(now.token, `climbs/${climb.id}/events?after=${after}&limit=${EVENTS_OFFERED}`);
  const choices = items.filter(isTold).map(({ version, back_to, result, digest }) => {
    return [`${back_to ?? version - 1}`, `${version}. ${(digest ?? result).summary.split("\n")[0]}`];
  });
  const hint = "This action and every later one are taken back.";
  const order = await ask({
    title: "Undo",
    ok: "Undo",
    rows: [selectRow("Take back", "back_to", choices.reverse(), undefined, hint)],
    read: ({ back_to }) => ({ back_to: Number(back_to), expected_version: climb.version }),
  });
  if (!order) return;
  post(now, `climbs/${climb.id}/undo`, order, (reply) => posting.value === "mine" && announce(reply.result, climb));
}
