/** What every control of a climb shares: who is looking, what they see, and how they act. */

import { client, Unreachable } from "../../core/api.js";
import { tick } from "../../forms/fields.js";
import { drafted, group } from "../../forms/group.js";
import { withGmDice, withPlayersDice } from "../choices/typed-dice.js";
import { follower } from "./follow.js";

/** @param {Seat} seat @param {string} climbId @param {string[] | null} bound The token's own climbers. @param {() => void} draw */
export function tableFor(seat, climbId, bound, draw) {
  const [api, path, isGm] = [client(seat.token), `climbs/${encodeURIComponent(climbId)}`, seat.role === "gm"];
  const typing = drafted(`typing.${seat.campaign}.${seat.role}`, group("", [tick("typed", "Type in the dice")]));
  const follow = follower(api, path, draw);
  const isTyping = () => !typing.node.hidden && Boolean(typing.read().typed);
  /** @param {string | null} id */
  const nameOf = (id) => follow.climb().climbers.find(({ character_id }) => character_id === id)?.name;

  return {
    seat,
    api,
    path,
    isGm,
    typing,
    follow,
    nameOf,
    /** The ids of a player's own climbers, or null for someone who plays them all. */
    own: bound,
    /** A later climb that this player is in. @type {Climb | undefined} */
    sequel: undefined,

    /** A link for the whole table may play anyone, but its holder has said which climbers are theirs. @param {string} id */
    isLeftToOthers(id) {
      return !bound && this.own !== null && !this.own.includes(id);
    },
    /** @param {string | null} id Null for the whole climb. */
    choicesOf: (id) => follow.menu().choices.filter(({ character_id }) => character_id === id),
    /** A table that types in its dice plays a go at a time. */
    suggestion() {
      const { choices, suggested } = follow.menu();
      return choices.find(({ id }) => id === (isTyping() ? suggested?.step_id : suggested?.id));
    },

    /**
     * Gives a function that takes a choice, once its form is filled in. It asks for the dice, if they are typed in.
     * @param {Choice} choice
     */
    taker({ id, label, confirm, action, character_id, rolls = [] }) {
      let { version } = follow.menu();
      let isAnswered = true;
      /** @param {Values} given */
      async function send(given) {
        // Others may have played while a form was open, which does not matter if the choice still reads the same.
        // But a press that got no reply may itself be what was played, so it goes again as it was.
        const now = follow.menu();
        const isSame = now.choices.some((each) => each.id === id && each.label === label && each.confirm === confirm);
        if (isSame && isAnswered && action !== "undo") version = now.version;
        const taken = await api
          .post(`${path}/choices/${id}`, { ...given, version, with_climb: true })
          .catch((error) => {
            isAnswered = !(error instanceof Unreachable);
            throw error;
          });
        follow.show(taken.menu, taken.result);
      }
      return (/** @type {Values} */ inputs = {}) => {
        if (!isTyping() || action === "rounds") return send(inputs);
        const title = `Dice for ${nameOf(character_id) ?? "the party"}`;
        const withDice = (/** @type {Values} */ dice) => send({ ...inputs, ...dice });
        return isGm ? withGmDice(withDice, title) : withPlayersDice(withDice, title, rolls);
      };
    },
  };
}
