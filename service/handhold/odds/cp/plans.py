"""Every reserve side by side: the best of them, and the paces that a player may pick among."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from handhold.odds.cp.route import Chains, Coming, Route
from handhold.odds.cp.walk import Walk, walk
from handhold.odds.cp.work import WORK_LIMIT, every_reserve, work
from handhold.odds.outlook import PATIENT_ROUNDS, WORTHWHILE, Horizon, Outlook, best_of

PaceName = Literal["careful", "steady", "bold"]

# A plan with less than this share of the best one's chance is no real choice.
SOUND_SHARE = 0.75
# Bold must save a round, and this share of the time.
_BOLD_SAVING = 0.2
_KEPT_ROUNDS = (4, 8, 12, 16, 20, 30, PATIENT_ROUNDS)


def reserve_outlooks(route: Route, built: Chains | None = None) -> tuple[Outlook, ...]:
    """For each reserve that plays differently, from 1 up. It does not check the work."""
    return tuple(each.outlook(route.horizon) for each in _walks(route, {} if built is None else built))


@lru_cache(maxsize=256)
def kept_outlooks(own: Coming, horizon: Horizon, party: int) -> tuple[Outlook, ...]:
    """The same, for a table that asks again after every turn. It is empty past an equal share of the limit on work."""
    # A longer walk serves a shorter horizon, so the clock's ticking seldom costs anything for those who are waiting.
    rounds = horizon.rounds + horizon.need
    if horizon.pursuit or rounds > PATIENT_ROUNDS:
        walks = _affordable_walks(own, horizon, party)
    else:
        longer = rounds if own.state.cp else next(each for each in _KEPT_ROUNDS if each >= rounds)
        walks = _kept_walks(own, Horizon(longer), party)
    return tuple(each.outlook(horizon) for each in walks)


@lru_cache(maxsize=32)
def own_outlook(own: Coming, horizon: Horizon) -> Outlook:
    """At their own reserve alone, which is about half the work. It does not check that."""
    route = Route(own, horizon)
    return next(walk(route.chains(own.tactic, {}), route, [own.reserve])).outlook(horizon)


def at_reserve(outlooks: Sequence[Outlook], reserve: int) -> Outlook:
    """Every reserve past the last of them plays as that one does."""
    return outlooks[reserve - 1] if reserve <= len(outlooks) else replace(outlooks[-1], reserve=reserve)


def best_plan(outlooks: Sequence[Outlook]) -> Outlook:
    """The one that most often finishes, without trying the table's patience if that can be helped."""
    hopeful = [each for each in outlooks if not each.is_hopeless]
    return best_of([each for each in hopeful if not each.is_tedious] or outlooks)


def paces(steady: Outlook, outlooks: Sequence[Outlook]) -> dict[PaceName, Outlook]:
    """Among the sound plans, `careful` falls least and `bold` is quickest. Each is there only if it differs enough."""
    found: dict[PaceName, Outlook] = {"steady": steady}
    if steady.is_hopeless:
        return found
    sound = [each for each in outlooks if each.finished >= SOUND_SHARE * steady.finished and not each.is_tedious]
    sound = sorted([steady, *sound], key=lambda each: -each.finished)
    careful = min(sound, key=lambda each: round(each.fell, 12))
    bold = min(sound, key=lambda each: round(each.mean_rounds or 0, 12))
    if steady.fell - careful.fell >= WORTHWHILE:
        found = {"careful": careful, **found}
    saved = (steady.mean_rounds or 0) - (bold.mean_rounds or 0)
    if bold is not careful and saved >= max(1, _BOLD_SAVING * (steady.mean_rounds or 0)):
        found["bold"] = bold
    return found


def _walks(route: Route, built: Chains) -> tuple[Walk, ...]:
    return tuple(walk(route.chains(route.round.tactic, built), route, route.distinct_reserves()))


def _affordable_walks(own: Coming, horizon: Horizon, party: int) -> tuple[Walk, ...]:
    route = Route(own, horizon)
    return _walks(route, {}) if work(route, every_reserve(route)) <= WORK_LIMIT / party else ()


# Each takes about 45 KB for an ordinary climber.
_kept_walks = lru_cache(maxsize=128)(_affordable_walks)
