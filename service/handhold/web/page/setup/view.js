/** Setting up a climb. The odds in sight are the preview of the very request that will start it. */

import { client, isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { confirmThen } from "../core/dialog.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { forgetUnder } from "../core/saved.js";
import { addressOf } from "../core/seats.js";
import { GAMES } from "../core/words.js";
import { SEED, switchFor } from "../forms/fields.js";
import { drafted, filledIn, folded } from "../forms/group.js";
import { live } from "../forms/live.js";
import { obstaclePicker } from "./obstacle.js";
import { partyPicker } from "./party.js";
import { previewOf } from "./preview.js";

/** @typedef {{ order: Values, preview?: Schemas["Preview"], excuse?: string }} Answer */

/** @param {Seat} seat @param {System} system @param {string | null} after The climb that this one follows. */
export async function setupView(seat, system, after) {
  // A draft lasts until its own climb starts, and no other climb sees it.
  const [api, draft] = [client(seat.token), after ? `sequel.${after}` : `setup.${seat.campaign}.${system}`];
  const party = await partyPicker(api, system, `${draft}.party`, after);
  const { panels, name, editor, terms } = await obstaclePicker(api, system, `${draft}.obstacle`, party.follows);
  const once = drafted(`${draft}.only`, folded("For this climb only: hiding, and a seed", [switchFor("hidden"), SEED]));
  const choices = h("div", { class: "stack" }, party.node, panels, h("div", { class: "panel" }, once.node));
  const [form, answers] = [h("form", { class: "setup pair" }, choices), h("div", { class: "stack" })];
  /** @type {Answer} */
  let shown;

  /** Only what the GM has given. @returns {Values} */
  function read() {
    const [{ after, people, kit }, { fair, ...rest }] = [party.read(), terms.read()];
    const who = { system, after, character_ids: people.map(({ id }) => id), ...kit };
    const aim = filledIn({ ...fair, lead: terms.leadAmong(people) });
    const what = { ...name.read(), obstacle: filledIn(editor.read()), ...rest, fair: fair ? aim : null };
    return filledIn({ ...who, ...what, ...once.read() });
  }

  /** @returns {Promise<Answer>} */
  async function question() {
    const order = read();
    try {
      return { order, preview: await api.postOnce("climbs/previews", order) };
    } catch (error) {
      // A climb that is too much to work out can still be played.
      if (isRefusal(error, "too_much_work")) return { order, excuse: inWords(error) };
      throw error;
    }
  }

  const odds = live(form, answers, question, (answer) => {
    shown = answer;
    const { preview, excuse = "" } = answer;
    party.suggest(preview);
    editor.suggest({ ...preview?.obstacle });
    terms.suggest({ ...preview?.defaults }, { ...preview?.design });
    const typed = { ...editor.read(), ...terms.read() };
    const drawn = preview
      ? previewOf(preview, typed)
      : { headline: excuse, nodes: [h("p", { class: "warning" }, excuse)] };
    fill(answers, drawn.nodes);
    return drawn.headline;
  });

  async function start() {
    if (!(await odds.settled())) throw new Error(odds.glance.textContent ?? "");
    const { id } = await api.post("climbs", shown.order);
    forgetUnder(draft);
    location.hash = addressOf(seat, id);
  }

  function clear() {
    return confirmThen("Clear the form?", "Characters and saved obstacles stay.", "Clear it", () => {
      forgetUnder(draft);
      location.reload();
    });
  }

  const go = button("Start the climb", start, { class: "primary large" });
  const bar = h("div", { class: "start row spread unbroken inverse" }, odds.glance, go);
  form.append(panel("The party's odds", odds.node), bar);
  const back = h("a", { href: addressOf(seat) }, seat.name);
  const top = heading(`A new ${GAMES[system]} climb`, back, button("Clear the form", clear, { class: "quiet" }));
  return h("div", { class: "play-view campaign" }, top, form);
}
