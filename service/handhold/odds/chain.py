"""The dice of one round as a matrix. It is the same all the way up, and for every reserve."""

from dataclasses import dataclass, field
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from handhold.odds.chances import Floats, Ints, chance_to_lose_hold, grades, keep_possible, table_through, totals
from handhold.odds.deferral import forbid_under_lock
from handhold.odds.pools import obstacle_table, reachable_pools
from handhold.rules.cp.round import Grip, Round, climb_rolls, cp_after_climb, line_holds, must_hold
from handhold.rules.rolls import Grade, is_success


@dataclass(frozen=True, slots=True)
class Chain:
    """A state is a lane of pools and a CP, with one more in each lane for hanging from a comrade at 0 CP.

    An outcome is how things stand once the obstacle has acted: a state, and what still matters of the climb roll.
    With CP left, that is whether it succeeded. With none, it is whether a safety line would hold.
    """

    rolls: Floats  # the chance of each outcome (rows) from each state (columns)
    first: Floats  # the chance of each outcome in the first round
    lose_hold: float
    holds: int  # The first so many outcomes call for the hold contest.
    # By outcome:
    state: Ints
    cp: Ints
    may_spend: NDArray[np.bool_]
    line_holds: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, dtype=np.bool_))
    fresh: int = 0  # The state of no CP and no pool. Adding CP to it gives the state on reaching a new section.
    dice: Round | None = None  # the round that it was built from

    @property
    def states(self) -> int:
        return int(self.rolls.shape[1])


def build_chain(round_: Round) -> Chain:
    forbid_under_lock()
    start, size = round_.state, round_.climber.cp_cap + 1
    pools, climb = reachable_pools(round_), _climb_table(round_)
    lanes, width = len(pools.lanes), size + round_.held

    # Indexed by lane after, what matters of the climb roll and CP after; then by lane before and CP before.
    rolls = np.zeros((lanes, 2, width, lanes, width))
    first = np.zeros((lanes, 2, width))
    for after in range(lanes):
        moves = np.zeros((size, lanes, size))  # by CP after, lane before and CP before the move
        for pool in (pool for pool, lane in pools.lane_after.items() if lane == after):
            table = obstacle_table(round_, pool, pools.points[pool])
            if pool == start.obstacle_cp:
                first[after, :, :size] = _outcomes(table, climb[:, :, start.cp])
            for before, lane in enumerate(pools.lanes):
                if pool in lane:
                    moves[:, before] += lane[pool] * table
        rolls[after, :, :size, :, :size] = _outcomes(moves, climb)
    if round_.held:
        rolls[..., size] = rolls[..., 0]
        _keep_held(rolls[..., size])
        _keep_held(first)

    # Many outcomes cannot happen, such as full CP after a failed roll.
    possible = rolls.any(axis=(3, 4)) | (first > 0)
    holding = np.array([must_hold(place % size, held=place == size) for place in range(width)])
    at_risk, safe = np.argwhere(possible & holding), np.argwhere(possible & ~holding)
    lane_of, lucky, place = np.concatenate([at_risk, safe]).T
    chain = Chain(
        rolls=rolls[lane_of, lucky, place].reshape(-1, lanes * width),
        first=first[lane_of, lucky, place],
        lose_hold=chance_to_lose_hold(round_.skill, round_.pitch.surface.skill),
        holds=len(at_risk),
        state=lane_of * width + place,
        cp=place % size,
        may_spend=(lucky == 1) & ~holding[place],
        line_holds=lucky == 1,
        fresh=next((number * width for number, lane in enumerate(pools.lanes) if lane.keys() == {0}), 0),
        dice=round_,
    )
    keep_possible(chain.rolls)
    keep_possible(chain.first)
    return chain


def _outcomes(move: Floats, climb: Floats) -> Floats:
    """The obstacle's move after the climb roll, by what matters of that roll and CP after."""
    fumbled, failed, succeeded = climb
    outcomes = np.array([move @ (fumbled + failed), move @ succeeded])
    outcomes[:, 0] = move[0] @ fumbled, move[0] @ (failed + succeeded)
    return outcomes


def _keep_held(outcomes: Floats) -> None:
    """A held climber who is left with no CP is still held."""
    outcomes[:, :, -1] = outcomes[:, :, 0]
    outcomes[:, :, 0] = 0


def _climb_table(round_: Round) -> Floats:
    """Indexed by the climb roll (too bad for a safety line, another failure, a success), CP after and CP before."""
    cap, grip = round_.climber.cp_cap, round_.grip
    own, obstacles = round_.climber.cp_dice, round_.pitch.surface.cp_dice
    table = np.zeros((3, cap + 1, cap + 1))
    for climb, chance in grades(round_.skill):
        climbed = is_success(climb)
        kind = 2 if climbed else 1 if line_holds(climb) else 0
        rolled = totals(own if climbed else obstacles, len(climb_rolls(climb)))
        table[kind] += chance * table_through(partial(_cp_after, climb, grip, cap), rolled)
    return table


@lru_cache(maxsize=256)
def _cp_after(climb: Grade, grip: Grip, cap: int, rolled: int) -> tuple[int, ...]:
    return tuple([cp_after_climb(cp, climb, grip, cap, rolled) for cp in range(cap + 1)])
