"""Whether any run of dice at all, however long, gets the climber to the end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from handhold.odds.cp.chain import Chain
from handhold.odds.cp.route import Leg, Route
from handhold.odds.dice import Ints

Flags = NDArray[np.bool_]


def stalls(chains: Sequence[Chain], route: Route, reserve: int) -> bool:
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
