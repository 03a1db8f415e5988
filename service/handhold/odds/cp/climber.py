"""One climber's odds in full, and how every other reserve and tactic would do."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from handhold.odds.cp.route import TACTICS, Chains, Route
from handhold.odds.cp.stalls import stalls
from handhold.odds.cp.walk import Walk, mean_fall_damage, seconds_of_finishes, walk
from handhold.odds.cp.work import HEAVY_WORK, WORK_LIMIT, Plan, check_work, work
from handhold.odds.dice import as_chance
from handhold.odds.outlook import Outlook, best_of, better_than
from handhold.rules.cp.falling import fall_dice
from handhold.rules.cp.tactics import Tactic

# Odds look for something better in passing, so the search must not make a quick request slow.
_QUICK_SEARCH = HEAVY_WORK
_SLOW_SEARCH = WORK_LIMIT // 4


@dataclass(frozen=True, slots=True)
class ByRound:
    round: int
    finished: float
    fell: float


@dataclass(frozen=True, slots=True)
class FallChance:
    distance_ft: int
    chance: float
    dice: str  # if the landing roll fails, or there is none
    mean_damage: float


@dataclass(frozen=True, slots=True)
class CpOdds:
    outlook: Outlook
    by_round: tuple[ByRound, ...]
    falls_by_distance: tuple[FallChance, ...]
    mean_seconds: float | None
    stalls: bool
    better: Outlook | None
    searched_all: bool


@dataclass(frozen=True, slots=True)
class Advice:
    options: tuple[Outlook, ...]
    best: dict[Tactic, Outlook]


def cp_odds(route: Route) -> CpOdds:
    plan, built = search_plan(route), Chains()
    tactic, reserve = route.round.tactic, _own_reserve(route)
    others, walked = [], None
    for each in (one for name in plan for one in walk(route.chains(name, built), route, plan[name])):
        others.append(each.outlook(route.horizon))
        walked = each if (each.tactic, each.reserve) == (tactic, reserve) else walked
    assert walked is not None
    own = replace(walked.outlook(route.horizon), reserve=route.round.reserve)
    running = np.minimum(walked.running[:, :2], 1).T.tolist()
    return CpOdds(
        outlook=own,
        by_round=tuple(map(ByRound, range(1, route.rounds + 1), *running)),
        falls_by_distance=_fall_chances(route, walked),
        mean_seconds=own.mean_rounds and own.mean_rounds * _seconds_a_round(route, built),
        stalls=not own.finished and stalls(route.chains(tactic, built), route, reserve),
        better=better_than(own, others),
        searched_all=plan == full_plan(route),
    )


def cp_advice(route: Route) -> Advice:
    options, best = list[Outlook](), {}
    for tactic, reserves in advice_plan(route).items():
        distinct = [each.outlook(route.horizon) for each in walk(route.chains(tactic, {}), route, reserves)]
        best[tactic] = best_of(distinct)
        options += distinct
        options += (replace(distinct[-1], reserve=reserve) for reserve in range(len(distinct) + 1, route.cap + 1))
    return Advice(tuple(options), best)


def full_plan(route: Route) -> Plan:
    return dict.fromkeys(TACTICS, route.distinct_reserves())


def advice_plan(route: Route) -> Plan:
    check_work(route, plan := full_plan(route))
    return plan


def search_plan(route: Route) -> Plan:
    """The request's own reserve, and as many others under both tactics as are cheap to try."""
    check_work(route, own := {route.round.tactic: [_own_reserve(route)]})
    if work(route, full := full_plan(route)) <= _QUICK_SEARCH:
        return full
    highest = max(1, route.distinct_reserves()[-1] - 1)
    for count, budget in ((8, _QUICK_SEARCH), (5, _QUICK_SEARCH), (3, _SLOW_SEARCH), (0, _SLOW_SEARCH)):
        spread = {1 + (highest - 1) * place // (count - 1) for place in range(count)}
        plan = dict.fromkeys(TACTICS, tuple(sorted({*own[route.round.tactic], *spread})))
        if work(route, plan) <= budget:
            return plan
    return own


def _own_reserve(route: Route) -> int:
    return min(route.round.reserve, route.distinct_reserves()[-1])


def _seconds_a_round(route: Route, built: Chains) -> float:
    """On average, given a finish. A hazard or a grasp is taken to change the number of rounds, but not their mix."""
    if route.is_uneven:
        usual, reserve = Route(replace(route.round, hazards=(), grasp=None), route.horizon), _own_reserve(route)
        chains = usual.chains(route.round.tactic, built)
        timed = next(walk(chains, usual, [reserve])).outlook(route.horizon)
        if timed.mean_rounds:
            return seconds_of_finishes(chains, usual, reserve) / timed.finished / timed.mean_rounds
    return route.pace.seconds


def _fall_chances(route: Route, walked: Walk) -> tuple[FallChance, ...]:
    """Shortest first. Falls of the same length onto different ledges count as one."""
    climber, obstacle = route.round.climber, route.round.obstacle
    chances: dict[int, float] = defaultdict(float)
    places = {}
    for position in np.flatnonzero(walked.falls_from).tolist():
        progress_ft = route.places_ft[position]
        distance_ft = obstacle.fall_ft(progress_ft)
        chances[distance_ft] += walked.falls_from[position]
        places[distance_ft] = progress_ft
    return tuple(
        FallChance(
            distance_ft,
            as_chance(chances[distance_ft]),
            str(fall_dice(climber, obstacle, progress_ft)),
            mean_fall_damage(climber, obstacle, progress_ft),
        )
        for distance_ft, progress_ft in sorted(places.items())
    )
