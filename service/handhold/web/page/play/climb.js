/** The table: one climb, followed live. */

import { client, isRefusal } from "../core/api.js";
import { h, heading, refill } from "../core/dom.js";
import { tick } from "../core/fields.js";
import { group } from "../core/form.js";
import { button, inWords } from "../core/notice.js";
import { addressOf } from "../core/seats.js";
import { COLOURS, wall } from "../draw/wall.js";
import { addClimber, adjustClimb } from "./adjust.js";
import { card } from "./card.js";
import { follower } from "./follow.js";
import { logPanels } from "./log.js";
import { describe, sceneOf } from "./scene.js";
import { invite } from "./tokens.js";
import { withGmDice, withPlayersDice } from "./typed-dice.js";

/** @import { Seat } from "../core/seats.js" */
/** @import { Climb, Offer, Values } from "../core/types.js" */
/**
 * @typedef {object} Table
 * @property {ReturnType<typeof client>} api
 * @property {string} path The climb's.
 * @property {boolean} isGm
 * @property {(action: string, body: Values) => Promise<void>} order
 * @property {(offer: Offer, choices?: Values) => Promise<unknown>} play With typed dice, if wanted.
 */

/** @param {Seat} seat @param {string} climbId @param {AbortSignal} leaving */
export async function climbView(seat, climbId, leaving) {
  const [api, path, isGm] = [client(seat.token), `climbs/${encodeURIComponent(climbId)}`, seat.role === "gm"];
  const [picture, top, party] = [wall(), h("div"), h("section", { class: "party", "aria-label": "The party" })];
  const trouble = h("p", { class: "error", role: "alert" });
  const typing = group("", [tick("typed", "Type in the dice")], {}, `typing.${seat.campaign}.${seat.role}`);
  const follow = follower(seat, path, (climb, events, hasEarlier) => {
    picture.draw(sceneOf(climb));
    log.dice.dataset.system = climb.system;
    typing.show(isGm || climb.climbers.some(({ actions }) => actions.some(({ rolls }) => rolls.length)));
    showHeading(climb);
    showParty(climb);
    log.show(climb, events, hasEarlier);
  });
  const log = logPanels(follow.earlier);
  log.dice.append(typing.node);

  /** @param {unknown} error */
  function report(error) {
    const gone = isRefusal(error, "not_found") && "This climb has been hidden or deleted.";
    const words = error ? gone || inWords(error) : "";
    if (trouble.textContent !== words) trouble.textContent = words;
  }

  /** @type {Table} */
  const table = {
    api,
    path,
    isGm,
    async order(action, body) {
      await api.post(`${path}/${action}`, body);
      // It has been played. A failure to look again must not read as a failure to play.
      await follow.refresh().catch(report);
    },
    play(offer, choices = {}) {
      /** @param {Values} dice */
      const send = (dice) => table.order(offer.action, { ...offer.body, ...choices, ...dice });
      if (typing.node.hidden || !typing.read().typed) return send({});
      return isGm ? withGmDice(send) : withPlayersDice(send, offer);
    },
  };

  /** @param {Climb} climb */
  function showHeading(climb) {
    const tools = climb.actions.map((offer) => button(offer.label, () => table.order(offer.action, offer.body)));
    if (isGm) {
      tools.push(
        button("Adjust the climb", () => adjustClimb(table, climb)),
        button("Add a climber", () => addClimber(table, climb)),
        button("Invite players", () => invite(seat, climb.id)),
      );
    }
    const line = h(
      "span",
      {},
      h("a", { href: addressOf(seat), "data-key": "campaign" }, seat.name),
      ` · ${describe(climb)}`,
    );
    refill(top, heading(climb.name, line, ...tools));
  }

  /** What each card was drawn from. An unchanged one is left alone, in case someone is typing in it. */
  const drawn = new WeakMap();

  /** @param {Climb} climb */
  function showParty(climb) {
    while (party.children.length > climb.climbers.length) party.lastChild?.remove();
    climb.climbers.forEach((climber, place) => {
      const node = /** @type {HTMLElement} */ (party.children[place] ?? party.appendChild(h("article")));
      const source = JSON.stringify([climber, climb.obstacle, climb.defaults]);
      if (drawn.get(node) === source) return;
      drawn.set(node, source);
      node.className = `panel card colour-${place % COLOURS} is-${climber.status}`;
      node.setAttribute("aria-label", climber.name);
      refill(node, card(table, climb, climber));
    });
  }

  await follow.refresh();
  follow.keepUp(leaving, report);
  const record = h("div", { class: "record" }, party, log.log);
  return h("div", { class: "play-view" }, top, trouble, h("div", { class: "table" }, picture.node, record, log.dice));
}
