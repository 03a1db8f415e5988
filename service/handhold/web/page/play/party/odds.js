/** The whole of a climber's odds, or the party's, on request. */

import { ask } from "../../core/dialog.js";
import { byRound, ends, partyBars } from "../../draw/charts.js";
import { narrated } from "../../draw/dice.js";
import { verdicts } from "../../draw/verdicts.js";

/** @param {Table} table @param {Climber} climber */
export async function showOdds({ api, path, follow }, { character_id, name, state, overtaken }) {
  const odds = await api.get(`${path}/odds?${new URLSearchParams({ character_id })}`);
  const [headline, ...rest] = narrated(odds.summary);
  const hasClock = follow.menu().countdown !== null && !overtaken;
  const figures = state ? [ends(odds, hasClock), byRound(odds.by_round)] : [verdicts(odds.results[0])];
  await ask(`Odds for ${name}`, [headline, ...figures, ...rest]);
}

/** @param {Table} table */
export async function showPartyOdds(table) {
  const isGurps = table.follow.climb().system === "cp";
  const { summary, results } = await table.api.get(`${table.path}/${isGurps ? "party-odds" : "odds"}`);
  await ask("The party's odds", [isGurps && partyBars(results), ...narrated(summary)]);
}
