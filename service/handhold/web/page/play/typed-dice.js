/** Actions played with dice rolled at the table. */

import { isRefusal } from "../core/api.js";
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { text } from "../core/fields.js";
import { group } from "../core/form.js";
import { dotted, spoken } from "../core/words.js";

/** @import { Offer, Schemas, Values } from "../core/types.js" */
/** @typedef {(extra: Values) => Promise<unknown>} Send */

const HINT = "Type each face, as in 4 5 5, or their sum without the adds.";

/** @param {unknown} typed */
function parse(typed) {
  const numbers = String(typed)
    .split(/[\s,+]+/)
    .filter(Boolean);
  if (!numbers.length || !numbers.every((each) => /^\d+$/.test(each))) throw new Error(HINT);
  return numbers.length === 1 ? Number(numbers[0]) : numbers.map(Number);
}

/** The service names each roll as it comes to need it, and plays nothing until it has them all. @param {Send} send */
export async function withGmDice(send) {
  /** @param {Values} dice @returns {Promise<{ dice: Values, roll: Schemas["NeededRoll"] } | undefined>} */
  async function offer(dice, rollMissing = false) {
    try {
      await send({ dice, roll_missing: rollMissing });
    } catch (error) {
      if (isRefusal(error, "roll_needed") && error.problem.roll) return { dice, roll: error.problem.roll };
      throw error;
    }
  }

  for (let needed = await offer({}); needed; ) {
    const { dice, roll } = needed;
    const entry = group("", [text("faces", `${spoken(roll.name)} roll`)]);
    const soFar = dotted(...Object.entries(dice).map(([name, faces]) => `${spoken(name)} ${[faces].flat().join("+")}`));
    const withTyped = () => (entry.read().faces ? { ...dice, [roll.name]: parse(entry.read().faces) } : dice);
    needed = await ask(
      `Roll ${roll.dice}`,
      [soFar && h("p", { class: "note" }, `So far: ${soFar}`), entry.node, h("small", {}, HINT)],
      {
        "Use this roll": () => offer(withTyped()),
        "Let Handhold roll the rest": () => offer(withTyped(), true),
      },
    );
  }
}

/** A player cannot have the service name the next roll, so they are offered all of their own. @param {Send} send @param {Offer} offer */
export async function withPlayersDice(send, { rolls }) {
  if (!rolls.length) return send({});
  const entry = group(
    "",
    rolls.map(({ name, dice }) => text(name, `${spoken(name)} roll (${dice})`, "Handhold rolls it, if needed")),
  );
  const typed = () => Object.entries(entry.read()).filter(([, faces]) => faces !== null);
  return ask("Your dice", [entry.node, h("small", {}, HINT)], {
    Play: () => send({ dice: Object.fromEntries(typed().map(([name, faces]) => [name, parse(faces)])) }),
  });
}
