"""Whether any run of dice at all, however long, gets the climber to the end."""

import numpy as np
from numpy.typing import NDArray

from handhold.odds.chain import Chain
from handhold.odds.chances import Ints
from handhold.odds.route import Route

Flags = NDArray[np.bool_]


def stalls(chain: Chain, route: Route, reserve: int) -> bool:
    # A hold contest can always be won, on a 3 against an 18, so falls close no path.
    leads_to = np.ascontiguousarray((chain.rolls > 0).T)
    return not (_never_runs_out(chain, route, reserve, leads_to) or _gets_there(chain, route, reserve, leads_to))


def _never_runs_out(chain: Chain, route: Route, reserve: int, leads_to: Flags) -> bool:
    """Whether the climber can go on taking steps for ever, which settles a climb of any height."""
    steps, state = (table[:, 0] for table in route.spend(chain, reserve))
    always = np.ones(len(steps), dtype=np.bool_)
    # The outcomes that can follow no move, then one move, then two. They dwindle to nothing or to a loop.
    outcomes = _spread(chain.first > 0, always, state, leads_to)
    while (moves := outcomes & (steps > 0)).any():
        later = _spread(_next(moves, state, leads_to), always, state, leads_to)
        if np.array_equal(later, outcomes):
            return True
        outcomes = later
    return False


def _gets_there(chain: Chain, route: Route, reserve: int, leads_to: Flags) -> bool:
    """Follow a climber whose steps do run out, position by position, to see whether the end comes first."""
    far = route.spend(chain, reserve)
    arrivals = {0: chain.first > 0}
    while arrivals:
        position = min(arrivals)
        left = route.steps - position
        tables = far if left > route.stride else route.spend(chain, reserve, range(left, left + 1))
        steps, state = (table[:, 0] for table in tables)
        outcomes = _spread(arrivals.pop(position), steps == 0, state, leads_to)
        for taken in set(steps[outcomes].tolist()) - {0}:
            if taken == left:
                return True
            after = _next(outcomes & (steps == taken), state, leads_to)
            arrivals[position + taken] = arrivals.get(position + taken, after) | after
    return False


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
