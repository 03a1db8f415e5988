"""Carrying the chance of every state and position forward, round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from handhold.odds.chain import Chain
from handhold.odds.chances import Floats, Ints, keep_possible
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


def walk(chain: Chain, route: Route, reserves: Sequence[int]) -> Iterator[Walk]:
    """One for each reserve."""
    batch = max(1, _BATCH_CELLS // (chain.states * route.positions))
    for start in range(0, len(reserves), batch):
        yield from _walk_together(chain, route, reserves[start : start + batch])


def _walk_together(chain: Chain, route: Route, reserves: Sequence[int]) -> Iterator[Walk]:
    count, positions = len(reserves), route.positions
    cells = chain.states * count * positions
    targets = _targets(chain, route, reserves).ravel()
    exposed = [route.round.obstacle.can_fall_from(route.progress_ft(position)) for position in range(positions)]
    falling = np.tile(exposed, count) * chain.lose_hold
    holding = 1 - falling

    finishes, falls = np.zeros((2, route.rounds, count))
    falls_from = np.zeros(count * positions)
    outcomes = np.zeros((len(chain.first), count * positions))
    outcomes[:, ::positions] = chain.first[:, None]
    # On a short climb the calls cost more than the arithmetic, so views are made once and sums are dot products.
    at_risk, weights = outcomes[: chain.holds], outcomes.ravel()
    all_holds, all_positions = np.ones(chain.holds), np.ones(positions)
    for number in range(route.rounds):
        fell = all_holds.dot(at_risk) * falling
        at_risk *= holding
        falls_from += fell
        falls[number] = fell.reshape(count, positions).dot(all_positions)

        landed = np.asarray(np.bincount(targets, weights, cells + count), dtype=np.float64)
        finishes[number] = landed[cells:]
        climbing = landed[:cells].reshape(chain.states, -1)
        if number % _TOP_UP_ROUNDS == _TOP_UP_ROUNDS - 1:
            keep_possible(climbing, _TOP_UP_TO)
        if number + 1 < route.rounds:
            chain.rolls.dot(climbing, out=outcomes)

    unfinished = climbing.reshape(-1, count, positions).sum(axis=(0, 2))
    for index in range(count):
        yield Walk(finishes[:, index], falls[:, index], falls_from.reshape(count, -1)[index], float(unfinished[index]))


def _targets(chain: Chain, route: Route, reserves: Sequence[int]) -> Ints:
    """Where each outcome, reserve and position leads: a cell of (state, reserve, position), or a finish after them."""
    count, positions = len(reserves), route.positions
    targets = np.empty((len(chain.first), count, positions), dtype=np.intp)
    for index, reserve in enumerate(reserves):
        reached, state = route.spend(chain, reserve, range(route.steps, route.steps - positions, -1))
        reached += np.arange(positions)
        finished = reached == route.steps
        # Nobody has the rounds to pass the last position, so what is clipped here has no chance in it.
        np.minimum(reached, positions - 1, out=reached)
        targets[:, index] = (state * count + index) * positions + reached
        targets[:, index][finished] = chain.states * count * positions + index
    return targets
