/** Setting up a climb. The odds in sight are the preview of the very request that will start it. */

import { client, isRefusal } from "../core/api.js";
import { button } from "../core/button.js";
import { fill, h, heading, panel } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { remember } from "../core/saved.js";
import { addressOf } from "../core/seats.js";
import { GAMES } from "../core/words.js";
import { SEED, switchFor, VARIANT } from "../forms/fields.js";
import { drafted, filledIn, group } from "../forms/group.js";
import { live } from "../forms/live.js";
import { designPicker } from "./design.js";
import { obstaclePicker } from "./obstacle.js";
import { partyPicker } from "./party.js";
import { previewOf } from "./preview.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Schemas, System, Values } from "../core/types.js" */
/** @typedef {{ order: Values, preview?: Schemas["Preview"], excuse?: string }} Answer */

const RULES = {
  cp: ["has_rope", "uses_luck", "roped", "safety_line", "combat", "advised"].map(switchFor),
  tgs: [VARIANT, ...["hurried", "rope_holds"].map(switchFor)],
};

/** @param {Seat} seat @param {System} system @param {string | null} after The climb that this one follows. */
export async function setupView(seat, system, after) {
  const [api, draft] = [client(seat.token), `setup.${seat.campaign}.${system}`];
  const design = system === "cp" ? designPicker(draft) : null;
  const [party, obstacle] = await Promise.all([
    partyPicker(api, system, `${draft}.party`, after),
    obstaclePicker(api, system, `${draft}.obstacle`, async () => (await settled()).preview, design?.reuse),
  ]);
  const usual = { has_rope: true, uses_luck: true, advised: true };
  const rules = drafted(`${draft}.rules`, group("", RULES[system], usual));
  const once = drafted(`${draft}.once`, group("For this climb only", [switchFor("hidden"), SEED]));
  const choices = h("div", { class: "stack" }, party.node, obstacle.node, panel("The rules", rules.node, once.node));
  const [form, answers] = [h("form", { class: "setup" }, choices), h("div", { class: "stack" })];
  /** @type {Answer} */
  let shown;

  /** @returns {Promise<Answer>} */
  async function question() {
    const { after, people } = party.read();
    const who = { system, after, character_ids: people.map(({ id }) => id) };
    const order = filledIn({ ...who, ...obstacle.read(), ...rules.read(), ...once.read(), ...design?.read(people) });
    try {
      return { order, preview: await api.postOnce("climbs/previews", order) };
    } catch (error) {
      // A climb that is too much to work out can still be played.
      if (isRefusal(error, "too_much_work")) return { order, excuse: inWords(error) };
      if (!isRefusal(error, "invalid") || !error.problem.errors["fair.pick"]) throw error;
      design?.forgetPick();
      return question();
    }
  }

  const odds = live(form, answers, question, (answer) => {
    shown = answer;
    const { preview, excuse = "" } = answer;
    if (preview) design?.show(preview, obstacle.read().obstacle);
    const drawn = preview ? previewOf(preview) : { headline: excuse, nodes: [h("p", { class: "warning" }, excuse)] };
    fill(answers, drawn.nodes);
    return drawn.headline;
  });

  async function settled() {
    if (!(await odds.settled())) throw new Error(odds.glance.textContent ?? "");
    return shown;
  }

  async function start() {
    const { id } = await api.post("climbs", (await settled()).order);
    remember(`${draft}.once`, null);
    party.forgetEarlier();
    location.hash = addressOf(seat, id);
  }

  form.prepend(panel("The party's odds", design?.node, odds.node));
  form.append(h("div", { class: "start" }, odds.glance, button("Start the climb", start, { class: "primary large" })));
  const back = h("a", { href: addressOf(seat) }, seat.name);
  return h("div", { class: "play-view campaign" }, heading(`A new ${GAMES[system]} climb`, back), form);
}
