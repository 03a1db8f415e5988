"""Carrying the chance of every state and position forward, round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from handhold.odds.cp.chain import Chain
from handhold.odds.cp.layout import Layout
from handhold.odds.cp.passing import play_rounds
from handhold.odds.cp.route import Route
from handhold.odds.dice import Floats, as_chance, grades, keep_possible, mean_halved, mean_total
from handhold.odds.outlook import Horizon, Outlook
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import fall_dice, halves_damage
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.tactics import Tactic
from handhold.rules.rolls import is_success

# Reserves are walked side by side while their chances together fit the processor's cache.
_BATCH_CELLS = 30_000
# Dwindling chances are topped up before they underflow, which would be slow and would pass them off as impossible.
_TOP_UP_ROUNDS = 4
_TOP_UP_TO = 1e-100


@dataclass(frozen=True, slots=True)
class Walk:
    """One plan, followed to the end of its rounds. The odds for fewer rounds can be read from it as well."""

    tactic: Tactic
    reserve: int
    on_rope: bool
    # After each round, the totals so far: finishes, falls, their damage, grave falls, exposed rounds, and the rounds
    # of the finishes. Last comes the chance of having neither finished nor fallen.
    running: Floats
    falls_from: Floats  # each position

    def outlook(self, horizon: Horizon) -> Outlook:
        finished, fell, damage, grave, exposed, rounds, unfinished = self.running[horizon.rounds - 1].tolist()
        chances = as_chance(finished), as_chance(fell), as_chance(unfinished if finished or fell else 1)
        means = rounds / finished if finished else None, damage / fell if fell else None
        return Outlook(horizon, *chances, *means, grave, exposed, self.tactic, self.reserve, self.on_rope)


def walk(chains: Sequence[Chain], route: Route, reserves: Sequence[int]) -> Iterator[Walk]:
    """One for each reserve. There is a chain for each leg."""
    batch, climber = max(1, _BATCH_CELLS // (chains[0].states * route.positions)), route.round.climber
    damage = np.array([mean_fall_damage(climber, route.round.obstacle, feet) for feet in route.places_ft])
    for start in range(0, len(reserves), batch):
        yield from _walk_together(Layout(chains, route, reserves[start : start + batch]), damage)


@lru_cache(maxsize=1024)
def mean_fall_damage(climber: CpClimber, obstacle: CpObstacle, progress_ft: int) -> float:
    landings = [(False, 1.0)]
    if climber.landing_skill is not None:
        landings = [(is_success(grade), chance) for grade, chance in grades(climber.landing_skill)]
    total = 0.0
    for landed_well, chance in landings:
        dice = fall_dice(climber, obstacle, progress_ft, landed_well)
        total += chance * (mean_halved(dice) if halves_damage(climber, landed_well) else mean_total(dice))
    return total


def seconds_of_finishes(chains: Sequence[Chain], route: Route, reserve: int) -> float:
    """The time of each climb that finishes, times its chance, all added up.

    Beside each chance travels that chance times the seconds spent so far.
    """
    layout = Layout(chains, route, [reserve])
    seconds = np.repeat([leg.pace.seconds for leg in layout.legs], np.diff(layout.outcome_starts))
    outcomes, timed, total = layout.first_outcomes(), np.zeros(len(seconds)), 0.0
    for number in range(route.rounds):
        timed += seconds * outcomes
        timed_cells = _settle(layout, timed, number)
        total += float(timed_cells[-1])
        layout.roll(timed_cells, timed)
        layout.roll(_settle(layout, outcomes, number), outcomes)
    return total


def _walk_together(layout: Layout, damage: Floats) -> Iterator[Walk]:
    route, count = layout.route, len(layout.reserves)
    # What being at each position, a fall from each, and the finish add to each of the totals.
    counts = np.zeros((2 * route.positions + 1, 7))
    hanging, falls = counts[: route.positions], counts[route.positions : -1]
    hanging[:, 4], hanging[:, 6], counts[-1, 0] = layout.exposed, 1, 1
    falls[:, 1], falls[:, 2], falls[:, 3] = 1, damage, damage >= max(1, route.round.climber.hp_left)
    totals, ever = np.zeros((route.rounds, count, 7)), np.zeros((count, len(counts)))
    for number, cells in zip(range(route.rounds), play_rounds(layout), strict=False):
        _top_up(layout, cells, number)
        ever += (now := layout.whereabouts(cells))
        totals[number] += now.dot(counts)
        if route.horizon.pursuit:
            totals[number + 1 :, :, 6] += layout.overtake(cells, number + 1)
    totals[:, :, 5] = totals[:, :, 0] * np.arange(1, route.rounds + 1)[:, None]
    totals[:, :, :6] = totals[:, :, :6].cumsum(axis=0)
    for index, reserve in enumerate(layout.reserves):
        falls_from = ever[index, route.positions : -1]
        yield Walk(layout.chains[0].dice.tactic, reserve, route.round.on_rope, totals[:, index], falls_from)


def _settle(layout: Layout, outcomes: Floats, number: int) -> Floats:
    cells = layout.settle(outcomes)
    _top_up(layout, cells, number)
    layout.overtake(cells, number + 1)
    return cells


def _top_up(layout: Layout, cells: Floats, number: int) -> None:
    if number % _TOP_UP_ROUNDS == _TOP_UP_ROUNDS - 1:
        keep_possible(cells[: layout.climbing], _TOP_UP_TO)
