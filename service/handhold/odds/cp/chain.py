"""The dice of one round as a matrix. It is the same all the way up, and for every reserve."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from handhold.odds.dice import (
    Chances,
    Flags,
    Floats,
    Ints,
    chance_to_lose_hold,
    grades,
    keep_possible,
    table_through,
    through,
    totals,
)
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Grip, Round, climb_rolls, cp_after_climb, line_holds, must_hold
from handhold.rules.cp.state import State
from handhold.rules.cp.tactics import Move, Tactic, after_move, obstacle_move, points_on_failure, strike_dice
from handhold.rules.rolls import Grade, is_success

# A chain for this cap takes about 250 KB. Larger ones are rare, and are built each time.
_MOST_CAP_KEPT = 24


@dataclass(frozen=True, slots=True)
class Pools:
    """A move's roll goes either to the climber's CP or to the pool, never to both.

    So the chain need not know the pool itself, only the chances that the last move left for it. Each set of such
    chances is a lane. `bank` has five however many dice the obstacle rolls: after a strike, and after building on
    each of the four small pools.
    """

    lanes: list[Chances]
    lane_after: dict[int, int]  # by the pool at the start of a round
    points: dict[int, Chances]  # likewise


@dataclass(frozen=True, slots=True)
class Chain:
    """A state is a lane of pools and a CP, with one more in each lane for hanging from a comrade at 0 CP.

    An outcome is how things stand once the obstacle has acted: a state, and what still matters of the climb roll.
    With CP left, that is whether it succeeded. With none, it is whether a safety line would hold.
    """

    rolls: Floats  # the chance of each outcome (rows) from each state (columns)
    lose_hold: float
    holds: int  # The first so many outcomes call for the hold contest.
    # By outcome:
    state: Ints
    cp: Ints
    may_spend: Flags
    line_holds: Flags
    fresh: int  # The state of no CP and no pool. Adding CP to it gives the state on reaching a new section.
    dice: Round  # the round that it is for
    pools: Pools
    climb: Floats

    @property
    def states(self) -> int:
        return int(self.rolls.shape[1])

    @property
    def first(self) -> Floats:
        """The chance of each outcome in the first round, when the pool is known."""
        chances = _first_round(self.dice, self.pools, self.climb)
        lane, place = np.divmod(self.state, chances.shape[2])
        keep_possible(first := chances[lane, self.line_holds.astype(np.intp), place])
        return np.asarray(first)


def chain_of(dice: Round) -> Chain:
    """One that was built from the start serves for every state that play can reach from there."""
    if dice.climber.cp_cap <= _MOST_CAP_KEPT:
        kept = _kept_chain(replace(dice, state=State()))
        if dice.state.obstacle_cp in kept.pools.points:
            return replace(kept, dice=dice)
    return _build_chain(dice)


@lru_cache(maxsize=96)
def _kept_chain(dice: Round) -> Chain:
    return _build_chain(dice)


def _build_chain(round_: Round) -> Chain:
    size, climb = round_.climber.cp_cap + 1, _climb_table(round_)
    pools = _reachable_pools(round_.pitch.surface, round_.tactic, round_.state.obstacle_cp)
    lanes, width = len(pools.lanes), size + round_.held

    # Indexed by lane after, what matters of the climb roll and CP after; then by lane before and CP before.
    rolls = np.zeros((lanes, 2, width, lanes, width))
    for after in range(lanes):
        moves = np.zeros((size, lanes, size))  # by CP after, lane before and CP before the move
        for pool in (pool for pool, lane in pools.lane_after.items() if lane == after):
            table = _obstacle_table(round_, pool, pools.points[pool])
            for before, lane in enumerate(pools.lanes):
                if pool in lane:
                    moves[:, before] += lane[pool] * table
        rolls[after, :, :size, :, :size] = _outcomes(moves, climb)
    if round_.held:
        rolls[..., size] = rolls[..., 0]
        _keep_held(rolls[..., size])

    # Many outcomes cannot happen, such as full CP after a failed roll.
    possible = rolls.any(axis=(3, 4)) | (_first_round(round_, pools, climb) > 0)
    holding = np.array([must_hold(place % size, held=place == size) for place in range(width)])
    at_risk, safe = np.argwhere(possible & holding), np.argwhere(possible & ~holding)
    lane_of, lucky, place = np.concatenate([at_risk, safe]).T
    chain = Chain(
        rolls=rolls[lane_of, lucky, place].reshape(-1, lanes * width),
        lose_hold=chance_to_lose_hold(round_.skill, round_.pitch.surface.skill),
        holds=len(at_risk),
        state=lane_of * width + place,
        cp=place % size,
        may_spend=(lucky == 1) & ~holding[place],
        line_holds=lucky == 1,
        fresh=next((number * width for number, lane in enumerate(pools.lanes) if lane.keys() == {0}), 0),
        dice=round_,
        pools=pools,
        climb=climb,
    )
    keep_possible(chain.rolls)
    return chain


def _first_round(round_: Round, pools: Pools, climb: Floats) -> Floats:
    """By lane after, what matters of the climb roll and CP after."""
    pool, size = round_.state.obstacle_cp, round_.climber.cp_cap + 1
    first = np.zeros((len(pools.lanes), 2, size + round_.held))
    table = _obstacle_table(round_, pool, pools.points[pool])
    first[pools.lane_after[pool], :, :size] = _outcomes(table, climb[:, :, round_.state.cp])
    if round_.held:
        _keep_held(first)
    return first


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


@lru_cache(maxsize=8)
def _reachable_pools(surface: CpObstacle, tactic: Tactic, first_pool: int) -> Pools:
    """They are the same for the whole party."""
    pools, got, waiting = Pools([], {}, {}), _points_got(surface), {first_pool}
    while waiting:
        pool = waiting.pop()
        move = obstacle_move(tactic, pool)
        pools.points[pool] = totals(strike_dice(pool)) if move == "strike" else got
        lane = through(partial(_pool_after, move, pool), pools.points[pool])
        if lane not in pools.lanes:
            pools.lanes.append(lane)
        pools.lane_after[pool] = pools.lanes.index(lane)
        waiting |= lane.keys() - pools.points.keys()
    return pools


def _obstacle_table(round_: Round, pool: int, points: Chances) -> Floats:
    """The chance of each CP after the obstacle's move (rows), from each CP before it (columns)."""
    return table_through(partial(_cp_after_move, obstacle_move(round_.tactic, pool), round_.climber.cp_cap), points)


@lru_cache(maxsize=256)
def _cp_after_move(move: Move, cap: int, points: int) -> tuple[int, ...]:
    return tuple([after_move(move, cp, 0, points)[0] for cp in range(cap + 1)])


def _pool_after(move: Move, pool: int, points: int) -> int:
    return after_move(move, 0, pool, points)[1]


def _points_got(obstacle: CpObstacle) -> Chances:
    points: Chances = defaultdict(float)
    on_success, on_failure = totals(obstacle.cp_dice), {points_on_failure(obstacle.cp_dice): 1.0}
    for grade, chance in grades(obstacle.skill):
        for total, share in (on_success if is_success(grade) else on_failure).items():
            points[total] += chance * share
    return dict(sorted(points.items()))
