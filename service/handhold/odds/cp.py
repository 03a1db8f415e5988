"""The odds of a CP climb, and advice on the reserve to keep."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from handhold.odds.chain import Chain
from handhold.odds.falls import FallChance, fall_chances
from handhold.odds.options import TACTICS, Option, best_of, better_than, full_plan, option, own_plan, search_plan
from handhold.odds.route import Route
from handhold.odds.stalls import stalls
from handhold.odds.walk import Walk, seconds_of_finishes, walk
from handhold.odds.work import HEAVY_WORK, Plan, check_work, work
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import Tactic


@dataclass(frozen=True, slots=True)
class ByRound:
    round: int
    finished: float
    fell: float


@dataclass(frozen=True, slots=True)
class CpOdds:
    finished: float
    fell: float
    unfinished: float
    rounds: int
    tactic: Tactic
    reserve: int
    by_round: tuple[ByRound, ...]
    falls_by_distance: tuple[FallChance, ...]
    mean_rounds: float | None
    mean_seconds: float | None
    mean_damage: float | None
    stalls: bool
    better: Option | None
    searched_all: bool


@dataclass(frozen=True, slots=True)
class BestReserve:
    inflict: int
    bank: int


@dataclass(frozen=True, slots=True)
class Advice:
    rounds: int
    options: tuple[Option, ...]
    best_reserve: BestReserve


def cp_odds(round_: Round, rounds: int, *, search: bool = True) -> CpOdds:
    """Without `search`, no other reserve or tactic is tried for `better`."""
    route = Route(round_, rounds)
    plan = _odds_plan(route, search)
    (reserve,) = own_plan(route)[round_.tactic]
    chain, *onward = route.chains(round_.tactic, {})
    reserves = plan[round_.tactic]
    walks = dict(zip(reserves, walk(chain, route, reserves, onward), strict=True))
    own = option(round_.tactic, round_.reserve, walks[reserve])
    others = [option(round_.tactic, *pair) for pair in walks.items()]
    others += (each for tactic in plan if tactic != round_.tactic for each in _options(route, tactic, plan))

    finishes, falls = walks[reserve].finishes, fall_chances(route, walks[reserve].falls_from)
    running = np.minimum([finishes.cumsum(), walks[reserve].falls.cumsum()], 1).tolist()
    mean_rounds = walks[reserve].mean_rounds
    mean_seconds = None if mean_rounds is None else mean_rounds * route.pace.seconds
    if own.finished and route.is_uneven:
        mean_seconds = _mean_seconds([chain, *onward], route, reserve, walks[reserve])
    return CpOdds(
        finished=own.finished,
        fell=own.fell,
        unfinished=own.unfinished,
        rounds=rounds,
        tactic=own.tactic,
        reserve=own.reserve,
        by_round=tuple(map(ByRound, range(1, rounds + 1), *running)),
        falls_by_distance=falls,
        mean_rounds=mean_rounds,
        mean_seconds=mean_seconds,
        mean_damage=sum(fall.chance * fall.mean_damage for fall in falls) / own.fell if falls else None,
        stalls=not own.finished and stalls(chain, route, reserve, onward),
        better=better_than(own, others),
        searched_all=all(len(plan.get(tactic, ())) == len(route.distinct_reserves()) for tactic in TACTICS),
    )


def cp_advice(round_: Round, rounds: int) -> Advice:
    route = Route(round_, rounds)
    plan = _advice_plan(route)
    options: list[Option] = []
    best = {}
    for tactic in TACTICS:
        distinct = list(_options(route, tactic, plan))
        best[tactic] = best_of(distinct).reserve
        options += distinct
        options += (replace(distinct[-1], reserve=reserve) for reserve in range(len(distinct) + 1, route.cap + 1))
    return Advice(rounds, tuple(options), BestReserve(best["inflict"], best["bank"]))


def is_heavy(round_: Round, rounds: int, *, advice: bool) -> bool:
    """Whether a few such requests at once could starve turns. Refuses what the request itself would."""
    route = Route(round_, rounds)
    return work(route, _advice_plan(route) if advice else _odds_plan(route, search=True)) > HEAVY_WORK


def _mean_seconds(chains: list[Chain], route: Route, reserve: int, walked: Walk) -> float:
    """Where rounds differ in length. A hazard or a grasp is taken to change their number, but not their mix."""
    usual, timed = Route(replace(route.round, hazards=(), grasp=None), route.rounds), walked
    if usual.round != route.round:
        chains = usual.chains(route.round.tactic, {})
        [timed] = walk(chains[0], usual, [reserve], chains[1:])
    assert walked.mean_rounds is not None
    if timed.mean_rounds is None:
        return walked.mean_rounds * route.pace.seconds
    seconds = seconds_of_finishes(chains, usual, reserve) / float(timed.finishes.sum())
    return seconds * walked.mean_rounds / timed.mean_rounds


def _odds_plan(route: Route, search: bool) -> Plan:
    check_work(route, own := own_plan(route))
    return search_plan(route) if search else own


def _advice_plan(route: Route) -> Plan:
    check_work(route, plan := full_plan(route))
    return plan


def _options(route: Route, tactic: Tactic, plan: Plan) -> Iterator[Option]:
    chain, *onward = route.chains(tactic, {})
    walks = walk(chain, route, plan[tactic], onward)
    return (option(tactic, *pair) for pair in zip(plan[tactic], walks, strict=True))
