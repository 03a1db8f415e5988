"""One climber's odds in full, and how every other reserve and tactic would do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from handhold.odds.cp.chain import Chain
from handhold.odds.cp.route import TACTICS, Chains, Leg, Route
from handhold.odds.cp.walk import Walk, mean_fall_damage, seconds_of_finishes, walk
from handhold.odds.cp.work import HEAVY_WORK, WORK_LIMIT, Plan, check_work, work
from handhold.odds.dice import Flags, Ints, as_chance
from handhold.odds.outlook import Outlook, best_of, better_than
from handhold.rules.cp.falling import fall_dice
from handhold.rules.cp.tactics import Tactic

# Odds look for something better in passing, so the search must not make a quick request slow.
_QUICK_SEARCH = HEAVY_WORK
_SLOW_SEARCH = WORK_LIMIT // 4


@dataclass(frozen=True, slots=True)
class ByRound:
    round: Annotated[int, "From 1."]
    finished: Annotated[float, "The chance of having finished by the end of this round."]
    fell: Annotated[float, "The chance of having fallen by then."]


@dataclass(frozen=True, slots=True)
class FallChance:
    distance_ft: Annotated[int, "The height fallen."]
    chance: Annotated[float, "Of a fall from there."]
    dice: Annotated[str, "Its damage dice, if any `landing` roll fails."]
    mean_damage: Annotated[float, "The average damage, counting the `landing` roll."]


@dataclass(frozen=True, slots=True)
class CpOdds:
    outlook: Outlook
    by_round: Annotated[tuple[ByRound, ...], "Cumulative chances."]
    falls_by_distance: Annotated[tuple[FallChance, ...], "Shortest first. The chances sum to `fell`."]
    mean_seconds: Annotated[float | None, "Given a finish."]
    stalls: Annotated[bool, "Whether the climber can never finish, however long they try."]
    better: Outlook | None
    searched_all: Annotated[bool, "False when the request was too large to try every reserve for `better`."]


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
        stalls=not own.finished and _stalls(route.chains(tactic, built), route, reserve),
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


def _stalls(chains: Sequence[Chain], route: Route, reserve: int) -> bool:
    """Whether no run of dice at all, however long, gets the climber to the end."""
    # A hold contest can always be won, on a 3 against an 18, so falls close no path.
    outcomes, arrivals = chains[0].first > 0, set[int]()
    for leg, dice in zip(route.legs, chains, strict=True):
        leads_to = np.ascontiguousarray((dice.rolls > 0).T)
        if arrivals:
            outcomes = np.asarray(leads_to[[dice.fresh + cp for cp in arrivals]].any(axis=0))
        if leg is route.legs[-1] and _never_runs_out(route.spend(dice, reserve), outcomes, leads_to):
            return False
        arrivals = _arrivals(dice, route, reserve, leg, outcomes, leads_to)
        if not arrivals:
            return True
    return False


def _never_runs_out(spending: tuple[Ints, Ints], first: Flags, leads_to: Flags) -> bool:
    """Whether the climber can go on taking steps for ever, which settles a last leg of any height."""
    steps, state = (table[:, 0] for table in spending)
    always = np.ones(len(steps), dtype=np.bool_)
    # The outcomes that can follow no move, then one move, then two. They dwindle to nothing or to a loop.
    outcomes = _spread(first, always, state, leads_to)
    while (moves := outcomes & (steps > 0)).any():
        later = _spread(_next(moves, state, leads_to), always, state, leads_to)
        if np.array_equal(later, outcomes):
            return True
        outcomes = later
    return False


def _arrivals(chain: Chain, route: Route, reserve: int, leg: Leg, first: Flags, leads_to: Flags) -> set[int]:
    """The CP with which the climber can reach the end of a leg, found by following them step by step."""
    far = route.spend(chain, reserve, None, leg)
    ahead = {leg.steps: first}  # the outcomes that can be met, by the steps left
    seen: dict[tuple[tuple[int, bytes], ...], int] = {}
    arrivals: set[int] = set()
    while ahead:
        left = max(ahead)
        # Far from the end, a pattern that has come twice will go on repeating, so its repeats are skipped.
        pattern = tuple((left - each, ahead[each].tobytes()) for each in sorted(ahead))
        period, seen[pattern] = seen.get(pattern, left) - left, left
        if period > 0 and (repeats := (left - route.stride - 1) // period) > 0:
            ahead, seen = {each - repeats * period: outcomes for each, outcomes in ahead.items()}, {}
            continue
        tables = far if left > route.stride else route.spend(chain, reserve, range(left, left + 1), leg)
        steps, state = (table[:, 0] for table in tables)
        outcomes = _spread(ahead.pop(left), steps == 0, state, leads_to)
        arrivals.update((chain.cp[outcomes & (steps == left)] - left * leg.pace.step_cp).tolist())
        for taken in set(steps[outcomes].tolist()) - {0, left}:
            after = _next(outcomes & (steps == taken), state, leads_to)
            ahead[left - taken] = ahead.get(left - taken, after) | after
        if arrivals and leg is route.legs[-1]:
            break
    return arrivals


def _next(outcomes: Flags, state: Ints, leads_to: Flags) -> Flags:
    """What can follow these outcomes one round later."""
    return np.asarray(leads_to[state[outcomes]].any(axis=0))


def _spread(outcomes: Flags, followed: Flags, state: Ints, leads_to: Flags) -> Flags:
    """These outcomes, and all that can come of them by way of `followed` ones."""
    fresh = outcomes
    while fresh.any():
        fresh = _next(fresh & followed, state, leads_to) & ~outcomes
        outcomes = outcomes | fresh
    return outcomes
