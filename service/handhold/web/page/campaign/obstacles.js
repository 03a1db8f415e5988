/** The obstacles that the GM has saved for later. */

import { button } from "../core/button.js";
import { ask, confirmThen } from "../core/dialog.js";
import { h, panel } from "../core/dom.js";
import { dotted, GAMES, SYSTEMS } from "../core/words.js";
import { NAME } from "../forms/fields.js";
import { bothGames } from "../forms/games.js";
import { group } from "../forms/group.js";
import { describeObstacle, obstacleEditor } from "../forms/obstacle.js";
import { editRecord } from "./editing.js";
import { addOnce, allLabelled } from "./namesakes.js";
import { records } from "./records.js";

/** @import { Client } from "../core/api.js" */
/** @import { Schemas, System } from "../core/types.js" */

/** @param {Client} api @param {System} system */
async function add(api, system) {
  const [name, editor] = [group("", [NAME]), await obstacleEditor(system)];
  return ask(`A ${GAMES[system]} obstacle`, [name.node, editor.node], {
    Save: () => addOnce(api, "obstacles", system, { ...name.read(), [system]: editor.read() }),
  });
}

/** @param {Schemas["Obstacle"]} obstacle */
async function formFor(obstacle) {
  const editors = await Promise.all(SYSTEMS.map((system) => obstacleEditor(system, obstacle[system] ?? undefined)));
  return bothGames(obstacle, editors);
}

/** @param {Client} api */
export async function obstaclesPanel(api) {
  /** @param {Schemas["Obstacle"] & { label: string }} obstacle */
  function describe(obstacle) {
    const { id, label } = obstacle;
    const about = SYSTEMS.map(
      (system) => obstacle[system] && dotted(GAMES[system], describeObstacle(obstacle[system])),
    );
    const remove = () => api.delete(`obstacles/${id}`);
    const tools = {
      Edit: () => editRecord(api, `obstacles/${id}`, formFor),
      Delete: () => confirmThen(`Delete ${label}?`, "Climbs keep their copy.", "Delete", remove),
    };
    return { id, label, about, tools };
  }

  const list = await records(
    async () => (await allLabelled(api, "obstacles")).reverse(),
    describe,
    "None saved. You can also make one as you start a climb.",
  );
  const adding = SYSTEMS.map((system) =>
    button(`Add a ${GAMES[system]} obstacle`, () => add(api, system).then(list.load)),
  );
  return panel("Obstacles", list.node, h("div", { class: "row" }, adding));
}
