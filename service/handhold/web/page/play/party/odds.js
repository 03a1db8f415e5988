/** The whole of a climber's odds, or the party's, on request. */

import { isRefusal } from "../../core/api.js";
import { ask } from "../../core/dialog.js";
import { byRound, ends, partyBars } from "../../draw/charts.js";
import { narrated } from "../../draw/dice.js";
import { verdicts } from "../../draw/verdicts.js";

/** @import { Climber } from "../../core/types.js" */
/** @import { Table } from "../table/table.js" */

/**
 * Odds need a tactic that can last, so under any other they are asked for under bank, and say so.
 * @param {Table} table @param {string} route @param {Record<string, string>} query
 */
function oddsFrom({ api, path }, route, query = {}) {
  const address = (extra = {}) => `${path}/${route}?${new URLSearchParams({ ...query, ...extra })}`;
  return api.get(address()).catch((error) => {
    if (!isRefusal(error, "tactic_needed")) throw error;
    return api.get(address({ tactic: "bank" }));
  });
}

/** @param {Table} table @param {Climber} climber @param {number} [rounds] Those that their choices' odds allow. */
export async function showOdds(table, { character_id, name, state }, rounds) {
  const odds = await oddsFrom(table, "odds", { character_id, ...(state && { rounds: String(rounds) }) });
  const [headline, ...rest] = narrated(odds.summary);
  const figures = state ? [ends(odds), byRound(odds.by_round)] : [verdicts(odds.results[0])];
  await ask(`Odds for ${name}`, [headline, ...figures, ...rest]);
}

/** @param {Table} table */
export async function showPartyOdds(table) {
  const isGurps = table.follow.climb().system === "cp";
  const { summary, results } = await oddsFrom(table, isGurps ? "party-odds" : "odds");
  await ask("The party's odds", [isGurps && partyBars(results), ...narrated(summary)]);
}
