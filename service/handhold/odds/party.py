"""The odds of everyone in a CP party, within one limit on work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from handhold.odds.deferral import deferrable
from handhold.odds.options import TACTICS, Option, best_of, better_than, option
from handhold.odds.route import Chains, Route
from handhold.odds.walk import Walk, walk
from handhold.odds.work import HEAVY_WORK, check_party_work
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import Tactic
from handhold.rules.refusals import Invalid

HOPELESS_CHANCE = 0.05
SLOW_ROUNDS = 20


@dataclass(frozen=True, slots=True)
class Outlook:
    name: str | None
    reserve: int
    finished: float
    fell: float
    unfinished: float
    mean_rounds: float | None
    better: Option | None = None  # another reserve, under the same tactic
    exposed_rounds: float = 0.0  # on average, those that end with the climber off firm footing


@deferrable
def party_odds(party: Sequence[Round], rounds: int, *, own_reserve: bool = False) -> tuple[Outlook, ...]:
    """Each climber at their best reserve; or at their own, with a better one beside it."""
    check_party_work(_routes(party, rounds))
    return tuple(_chosen(round_, reserve_outlooks(round_, rounds), own_reserve) for round_ in party)


def is_heavy_party(party: Sequence[Round], rounds: int) -> bool:
    """Refuses what `party_odds` would."""
    return check_party_work(_routes(party, rounds)) > HEAVY_WORK


def outlook(route: Route, built: Chains, *, own_reserve: bool = False) -> Outlook:
    return _chosen(route.round, _outlooks(route, built), own_reserve)


def reserve_outlooks(round_: Round, rounds: int) -> tuple[Outlook, ...]:
    """For each reserve that plays differently, from 1 up. It does not check the work."""
    return _remembered(replace(round_, reserve=1), rounds)


def best_outlook(outlooks: Sequence[Outlook]) -> Outlook:
    options = [_option("bank", each) for each in outlooks]
    return outlooks[options.index(best_of(options))]


def at_reserve(outlooks: Sequence[Outlook], reserve: int) -> Outlook:
    """Every reserve past the last of `reserve_outlooks` plays as that one does."""
    return replace(outlooks[min(reserve, len(outlooks)) - 1], reserve=reserve)


# A table asks again after every turn, which has changed only one climber.
@lru_cache(maxsize=512)
def _remembered(round_: Round, rounds: int) -> tuple[Outlook, ...]:
    return _outlooks(Route(round_, rounds), {})


def _outlooks(route: Route, built: Chains) -> tuple[Outlook, ...]:
    outlooks = []
    for reserve, walked in walk_every_reserve(route, built).items():
        odds = option(route.round.tactic, reserve, walked)
        chances = odds.finished, odds.fell, odds.unfinished
        name = route.round.climber.name
        outlooks.append(Outlook(name, reserve, *chances, walked.mean_rounds, None, walked.exposed_rounds))
    return tuple(outlooks)


def _chosen(round_: Round, outlooks: Sequence[Outlook], own_reserve: bool) -> Outlook:
    if not own_reserve:
        return best_outlook(outlooks)
    own, options = at_reserve(outlooks, round_.reserve), [_option(round_.tactic, each) for each in outlooks]
    return replace(own, better=better_than(_option(round_.tactic, own), options))


def _option(tactic: Tactic, odds: Outlook) -> Option:
    return Option(tactic, odds.reserve, odds.finished, odds.fell, odds.unfinished)


def walk_every_reserve(route: Route, built: Chains) -> dict[int, Walk]:
    """Under the round's own tactic."""
    chain, *onward = route.chains(route.round.tactic, built)
    reserves = route.distinct_reserves()
    return dict(zip(reserves, walk(chain, route, reserves, onward), strict=True))


def _routes(party: Sequence[Round], rounds: int) -> list[Route]:
    for round_ in party:
        if round_.tactic not in TACTICS:
            detail = f"There are no odds for '{round_.tactic}' in every round. Ask with the tactic inflict or bank."
            raise Invalid.at("tactic", "tactic_needed", detail)
    return [Route(round_, rounds) for round_ in party]
