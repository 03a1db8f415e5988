/** What every control of a climb shares: who is looking, what they see, and how they act. */

import { client } from "../../core/api.js";
import { showCondition } from "../../core/notice.js";
import { tick } from "../../forms/fields.js";
import { drafted, group } from "../../forms/group.js";
import { withGmDice, withPlayersDice } from "../choices/typed-dice.js";
import { follower } from "./follow.js";

/** @import { Seat } from "../../core/seats.js" */
/** @import { Choice, Values } from "../../core/types.js" */
/** @typedef {{ version: number, summary: string, back_to: number, turns: number }} Digest */
/** @typedef {ReturnType<typeof tableFor>} Table */

/** @param {Seat} seat @param {string} climbId @param {string[] | null} bound The token's own climbers. @param {() => void} draw */
export function tableFor(seat, climbId, bound, draw) {
  const [api, path, isGm] = [client(seat.token), `climbs/${encodeURIComponent(climbId)}`, seat.role === "gm"];
  const typing = drafted(`typing.${seat.campaign}.${seat.role}`, group("", [tick("typed", "Type in the dice")]));
  const follow = follower(api, path, draw);
  /** @param {string | null} id */
  const nameOf = (id) => follow.climb().climbers.find(({ character_id }) => character_id === id)?.name;

  return {
    seat,
    api,
    path,
    isGm,
    typing,
    follow,
    /** The ids of a player's own climbers, or null for someone who plays them all. */
    own: bound,
    /** The last fast-forward asked for here. @type {Digest | null} */
    digest: null,

    /** A link for the whole table may play anyone, but its holder has said which climbers are theirs. @param {string} id */
    isLeftToOthers(id) {
      return !bound && this.own !== null && !this.own.includes(id);
    },
    /** @param {string | null} id Null for the whole climb. */
    choicesOf: (id) => follow.menu().choices.filter(({ character_id }) => character_id === id),
    suggestion: () => follow.menu().choices.find(({ id }) => id === follow.menu().suggested?.id),
    /** @param {Choice} choice */
    titleOf({ character_id, label }) {
      const name = nameOf(character_id);
      return !name || `${label} `.includes(` ${name} `) ? label : `${name} · ${label}`;
    },

    /** @param {string} action @param {Values} body */
    async order(action, body) {
      const reply = await api.post(`${path}/${action}`, body);
      if (!reply.result) this.digest = { ...reply, version: reply.climb.version };
      // It has been played. A failure to read what follows must not look like a failure to play.
      await follow.take(reply.climb).then(draw, showCondition);
      return reply;
    },

    /** Asks for the dice first, if they are being typed in. @param {Choice} choice @param {Values} typed */
    play(choice, typed = {}) {
      const { id, label, confirm, action, character_id, rolls = [] } = choice;
      // Others may have played while a form was open, which does not matter if the choice still reads the same.
      const same = (/** @type {Choice} */ each) => each.id === id && each.label === label && each.confirm === confirm;
      const { body } = follow.menu().choices.find(same) ?? choice;
      /** @param {Values} dice */
      const send = (dice) => this.order(action, { ...body, ...typed, ...dice });
      if (typing.node.hidden || !typing.read().typed || action === "rounds") return send({});
      const title = `Dice for ${nameOf(character_id) ?? "the party"}`;
      return isGm ? withGmDice(send, title) : withPlayersDice(send, title, rolls);
    },
  };
}
