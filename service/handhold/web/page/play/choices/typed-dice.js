/** Actions played with dice rolled at the table. */

import { isRefusal } from "../../core/api.js";
import { ask, TURNED_BACK } from "../../core/dialog.js";
import { h } from "../../core/dom.js";
import { rollName, rollPurpose } from "../../core/rolls.js";
import { dotted } from "../../core/words.js";
import { filledIn, group } from "../../forms/group.js";

/** @typedef {Schemas["NeededRoll"]} NeededRoll */
/** @typedef {(extra: Values) => Promise<unknown>} Send */

const HOW = "Type what each die shows, as in 4 5 5, or their sum. Handhold adds any plus or minus.";

/** @param {unknown} typed */
function parse(typed) {
  const numbers = String(typed)
    .split(/[\s,+]+/)
    .filter(Boolean);
  if (!numbers.length || !numbers.every((each) => /^\d+$/.test(each))) throw new Error(HOW);
  return numbers.length === 1 ? Number(numbers[0]) : numbers.map(Number);
}

/** @param {Values} typed */
const parseAll = (typed) =>
  Object.fromEntries(Object.entries(filledIn(typed)).map(([name, text]) => [name, parse(text)]));

/** @param {NeededRoll} roll @param {string} [blank] @returns {Field} */
function fieldFor({ name, dice }, blank) {
  const [count, sides] = dice.split(/d|[+-]/);
  const kind = sides && sides !== "6" ? `${sides}-sided ` : "";
  const label = `${rollName(name)}: ${count} ${kind}${count === "1" ? "die" : "dice"}`;
  return { name, label, kind: "text", blank, required: !blank, hint: rollPurpose(name) };
}

/**
 * The service names each roll as it comes to need it, and plays nothing until it has them all.
 * @param {Send} send @param {string} title
 */
export async function withGmDice(send, title) {
  /** Each roll asked for so far, and what was typed for it. @type {{ roll: NeededRoll, typed?: unknown }[]} */
  const steps = [];
  const typedIn = (list = steps) => Object.fromEntries(list.map(({ roll, typed }) => [roll.name, typed ?? null]));

  /** Says whether another roll is needed. */
  async function attempt(rollMissing = false) {
    try {
      await send({ dice: parseAll(typedIn()), roll_missing: rollMissing });
      return false;
    } catch (error) {
      if (!isRefusal(error, "roll_needed") || !error.problem.roll) throw error;
      steps.push({ roll: error.problem.roll });
      return true;
    }
  }

  for (let goesOn = await attempt(); goesOn; ) {
    const [step, earlier] = [steps[steps.length - 1], steps.slice(0, -1)];
    const entry = group("", [fieldFor(step.roll)], typedIn());
    const soFar = dotted(...earlier.map(({ roll, typed }) => `${rollName(roll.name)} ${typed}`));
    /** @param {boolean} rollMissing */
    const use = (rollMissing) => () => {
      step.typed = entry.read()[step.roll.name];
      return attempt(rollMissing);
    };
    const parts = [soFar && h("p", { class: "note" }, `So far: ${soFar}`), entry.node, h("small", {}, HOW)];
    const back = () => Boolean(steps.pop());
    const choices = { "Use this roll": use(false), "Let Handhold roll the rest": use(true) };
    const answer = await ask(title, parts, earlier.length ? { ...choices, Back: back } : choices);
    if (answer === undefined) return TURNED_BACK;
    goesOn = answer;
  }
}

/**
 * A player cannot have the service name the next roll, so they are offered all of their own.
 * @param {Send} send @param {string} title @param {NeededRoll[]} rolls
 */
export async function withPlayersDice(send, title, rolls) {
  if (!rolls.length) return send({});
  const entry = group(
    "",
    rolls.map((roll) => fieldFor(roll, "Handhold rolls it, if needed")),
  );
  const play = () => send({ dice: parseAll(entry.read()) }).then(() => true);
  return (await ask(title, [entry.node, h("small", {}, HOW)], { Play: play })) ?? TURNED_BACK;
}
