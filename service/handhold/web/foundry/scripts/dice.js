// The service's rolls as Foundry's. Dice So Nice animates a message's rolls by itself.

// Some versions of Dice So Nice never answer for dice that they did not show.
const LONGEST_THROW_MS = 10_000;

/** @type {Promise<unknown>} */
let landing = Promise.resolve();

/** Resolves once the dice of every card so far have landed. What would give a roll away waits for it. */
export const diceLanded = () => landing;

/** @param {ChatMessage} message A new card. */
export function watchDice({ id, rolls }) {
  if (!game.dice3d || !id || !rolls.length) return;
  // Dice So Nice starts its throw in the same hook, perhaps after this.
  const landed = Promise.resolve().then(() => game.dice3d?.waitFor3DAnimationByMessageID(id));
  const givenUp = new Promise((resolve) => setTimeout(resolve, LONGEST_THROW_MS));
  landing = landing.then(() => Promise.race([landed, givenUp]));
}

/**
 * Built as already evaluated: evaluating could open the GURPS system's prompt for physical dice.
 * @param {Schemas["Roll"][]} rolls
 */
export function toRolls(rolls) {
  return rolls.flatMap(({ name, sides, adds, faces, total }) => {
    // A roll that was supplied as a sum has no faces to show.
    if (!faces?.length) return [];
    const results = faces.map((result) => ({ result, active: true }));
    const options = { flavor: name.replaceAll("_", " ") };
    const operator = adds < 0 ? "-" : "+";
    // The GURPS system registers a die class of its own, and Dice So Nice rolls no other.
    const die = { class: CONFIG.Dice.terms.d.name, number: faces.length, faces: sides, results };
    const addsTerms = [
      { class: "OperatorTerm", operator },
      { class: "NumericTerm", number: Math.abs(adds) },
    ];
    const terms = [die, ...(adds ? addsTerms : [])].map((term) => ({ ...term, options: {}, evaluated: true }));
    const formula = `${faces.length}d${sides}${adds ? ` ${operator} ${Math.abs(adds)}` : ""}`;
    // The total is the service's, which never goes below 0.
    // @ts-expect-error The published types allow only dice among the terms, and lack `evaluated`.
    return [Roll.fromData({ formula, terms, total, options, evaluated: true })];
  });
}
