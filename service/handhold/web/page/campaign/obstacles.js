/** The obstacles that the GM has saved for later. */

import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { notice } from "../core/notice.js";
import { recall, remember } from "../core/saved.js";
import { dotted, GAMES, SYSTEMS } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { changesTo, filledIn, group } from "../forms/group.js";
import { describeObstacle, obstacleEditor } from "../forms/obstacle.js";
import { describeTerms, termsEditor } from "../forms/terms.js";
import { editRecord } from "./editing.js";
import { addOnce, allLabelled } from "./namesakes.js";
import { records } from "./records.js";

/** @typedef {Schemas["Obstacle"] & { label: string }} Saved */

/** How far ahead the odds look where nothing is coming, which a browser's terms hold in place of no deadline. */
const NO_DEADLINE = 60;

/**
 * Terms that this browser holds for an obstacle belong to the campaign, so they are moved there and forgotten here.
 * @param {Client} api @param {Saved} obstacle @returns {Promise<Saved>}
 */
async function withBrowsersTerms(api, obstacle) {
  const key = `terms.${obstacle.id}`;
  const held = recall(key, /** @type {Values | null} */ (null));
  if (!held) return obstacle;
  const deadline = held.deadline === NO_DEADLINE ? null : held.deadline;
  const terms = { tactic: held.tactic, combat: held.combat || null, deadline, ...filledIn(obstacle.terms ?? {}) };
  try {
    const moved = await api.patch(`obstacles/${obstacle.id}`, { terms, expected_version: obstacle.version });
    remember(key, null);
    return { ...obstacle, ...moved };
  } catch (error) {
    notice(`The terms of ${obstacle.label} are still only in this browser. ${inWords(error)}`);
    return { ...obstacle, terms: /** @type {Saved["terms"]} */ (terms) };
  }
}

/** Newest first. @param {Client} api */
export async function savedObstacles(api) {
  const obstacles = (await allLabelled(api, "obstacles")).reverse();
  return Promise.all(obstacles.map((obstacle) => withBrowsersTerms(api, obstacle)));
}

/** @param {Client} api @param {System} system */
async function add(api, system) {
  const [name, editor, terms] = [group("", [NAME]), await obstacleEditor(system), termsEditor([system])];
  return ask(`A ${GAMES[system]} obstacle`, [name.node, editor.node, terms.node], {
    Save: () => addOnce(api, "obstacles", system, { ...name.read(), [system]: editor.read(), terms: terms.read() }),
  });
}

/** @param {Schemas["Obstacle"]} obstacle */
function termsOf(obstacle) {
  const terms = termsEditor(SYSTEMS.filter((system) => obstacle[system]));
  terms.write(obstacle.terms ?? {});
  const changes = changesTo(terms);
  return { node: terms.node, patch: () => ({ terms: changes() }) };
}

/** @param {Client} api */
export async function obstaclesPanel(api) {
  /** @param {Saved} obstacle */
  function describe(obstacle) {
    const { id, label } = obstacle;
    const about = SYSTEMS.map(
      (system) => obstacle[system] && dotted(GAMES[system], describeObstacle(obstacle[system])),
    );
    const remove = () => api.delete(`obstacles/${id}`);
    const tools = {
      Edit: () => editRecord(api, `obstacles/${id}`, obstacleEditor, termsOf),
      Delete: () => confirmThen(`Delete ${label}?`, "Climbs keep their copy.", "Delete", remove),
    };
    return { id, label, about: [...about, describeTerms(obstacle.terms ?? {})], tools };
  }

  const empty = "None saved. You can also make one as you start a climb.";
  const list = await records(() => savedObstacles(api), describe, empty);
  const adding = SYSTEMS.map((system) =>
    button(`Add a ${GAMES[system]} obstacle`, () => add(api, system).then(list.load)),
  );
  return panel("Obstacles", list.node, h("div", { class: "row" }, adding));
}
