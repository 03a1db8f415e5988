"""Carrying the chance of every state and position forward, round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from handhold.odds.chain import Chain
from handhold.odds.chances import Floats, keep_possible
from handhold.odds.layout import Layout
from handhold.odds.passing import play_rounds
from handhold.odds.route import Route

# Reserves are walked side by side while their chances together fit the processor's cache.
_BATCH_CELLS = 30_000
# Dwindling chances are topped up before they underflow, which would be slow and would pass them off as impossible.
_TOP_UP_ROUNDS = 4
_TOP_UP_TO = 1e-100


@dataclass(frozen=True, slots=True)
class Walk:
    finishes: Floats  # in each round
    falls: Floats  # in each round
    falls_from: Floats  # each position
    unfinished: float
    exposed_rounds: float = 0.0  # on average, those that end with the climber off firm footing

    @property
    def mean_rounds(self) -> float | None:
        """Of the climbs that finish."""
        finished = self.finishes.sum()
        return float(self.finishes.dot(np.arange(1, len(self.finishes) + 1)) / finished) if finished else None


def walk(chain: Chain, route: Route, reserves: Sequence[int], onward: Sequence[Chain] = ()) -> Iterator[Walk]:
    """One for each reserve. `chain` is that of the route's first leg, and `onward` those of the others."""
    batch = max(1, _BATCH_CELLS // (chain.states * route.positions))
    for start in range(0, len(reserves), batch):
        yield from _walk_together(Layout([chain, *onward], route, reserves[start : start + batch]))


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


def _walk_together(layout: Layout) -> Iterator[Walk]:
    count, rounds, positions = len(layout.reserves), layout.route.rounds, layout.route.positions
    finishes, falls = np.zeros((2, rounds, count))
    total = np.zeros(layout.size)  # of every round's cells
    # On a short climb the calls cost more than the arithmetic, and a dot product is the cheapest way to add up.
    is_fall = np.append(np.ones(positions), 0)
    for number, cells in zip(range(rounds), play_rounds(layout), strict=False):
        _top_up(layout, cells, number)
        total += cells
        ends = layout.ends(cells)
        finishes[number], falls[number] = ends[:, -1], ends.dot(is_fall)
    unfinished, exposed = layout.places(cells).sum(axis=1), layout.places(total).dot(layout.exposed)
    for index, ended in enumerate(layout.ends(total)[:, :-1].copy()):
        yield Walk(finishes[:, index], falls[:, index], ended, float(unfinished[index]), float(exposed[index]))


def _settle(layout: Layout, outcomes: Floats, number: int) -> Floats:
    cells = layout.settle(outcomes)
    _top_up(layout, cells, number)
    return cells


def _top_up(layout: Layout, cells: Floats, number: int) -> None:
    if number % _TOP_UP_ROUNDS == _TOP_UP_ROUNDS - 1:
        keep_possible(cells[: layout.climbing], _TOP_UP_TO)
