"""Comparing reserves and tactics: which to try, and which does best."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from handhold.odds.chances import as_chance
from handhold.odds.route import Route
from handhold.odds.walk import Walk
from handhold.odds.work import HEAVY_WORK, WORK_LIMIT, Plan, work
from handhold.rules.cp.tactics import Tactic

TACTICS: tuple[Tactic, ...] = ("inflict", "bank")

# Odds look for something better in passing, so the search must not make a quick request slow.
_QUICK_SEARCH = HEAVY_WORK
_SLOW_SEARCH = WORK_LIMIT // 4
# A summary shows tenths of a percent, and a smaller gain is no reason to risk more falls.
_WORTH_SAYING = 0.001


@dataclass(frozen=True, slots=True)
class Option:
    tactic: Tactic
    reserve: int
    finished: float
    fell: float
    unfinished: float


def option(tactic: Tactic, reserve: int, walk: Walk) -> Option:
    # Summed in order, so that the totals are the last row of the running ones.
    finished, fell = walk.finishes.cumsum()[-1], walk.falls.cumsum()[-1]
    unfinished = walk.unfinished if finished or fell else 1.0
    return Option(tactic, reserve, as_chance(finished), as_chance(fell), as_chance(unfinished))


def best_of(options: Sequence[Option]) -> Option:
    """Most finishes, then fewest falls, then the first."""
    most = max(each.finished for each in options)
    options = [each for each in options if _level(each.finished, most)]
    fewest = min(each.fell for each in options)
    return next(each for each in options if _level(each.fell, fewest))


def better_than(own: Option, others: Sequence[Option]) -> Option | None:
    # Staying on the ground never falls, but it is no way to do better at a climb.
    hopeful = [each for each in others if each.finished > _WORTH_SAYING]
    if not hopeful:
        return None
    best = best_of([own, *sorted(hopeful, key=lambda each: each.tactic != own.tactic)])
    return best if max(best.finished - own.finished, own.fell - best.fell) > _WORTH_SAYING else None


def full_plan(route: Route) -> Plan:
    return dict.fromkeys(TACTICS, route.distinct_reserves())


def own_plan(route: Route) -> Plan:
    return {route.round.tactic: [min(route.round.reserve, route.distinct_reserves()[-1])]}


def search_plan(route: Route) -> Plan:
    """The request's own reserve, and as many others under both tactics as are cheap to try."""
    own = own_plan(route)
    if work(route, full := full_plan(route)) <= _QUICK_SEARCH:
        return full
    highest = max(1, route.distinct_reserves()[-1] - 1)
    for count, budget in ((8, _QUICK_SEARCH), (5, _QUICK_SEARCH), (3, _SLOW_SEARCH), (0, _SLOW_SEARCH)):
        spread = {1 + (highest - 1) * place // (count - 1) for place in range(count)}
        plan = dict.fromkeys(TACTICS, tuple(sorted({*own[route.round.tactic], *spread})))
        if work(route, plan) <= budget:
            return plan
    return own


def _level(one: float, other: float) -> bool:
    """Equal but for rounding."""
    return math.isclose(one, other, rel_tol=1e-11, abs_tol=1e-30)
