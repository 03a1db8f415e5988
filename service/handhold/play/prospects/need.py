"""The rounds that the rest of a party takes, once its lead has fixed the rope."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

M = TypeVar("M")


def others_need(
    hands: Sequence[M],
    waiting: Sequence[M],
    later_hands: Sequence[M],
    haul_rounds: Callable[[Sequence[M], M], int | None],
    rope_rounds: Callable[[M], float | None],
) -> int:
    """Those of their hauls, plus the mean of the slowest who takes the rope. Each function gives None for no such way.

    Everyone who gets up is one more pair of hands. `later_hands` get up by themselves.
    """
    up, below, hauling = list(hands), list(waiting), 0

    def haul_all() -> None:
        nonlocal hauling
        while haul := next(((each, rounds) for each in below if (rounds := haul_rounds(up, each))), None):
            below.remove(haul[0])
            up.append(haul[0])
            hauling += haul[1]

    haul_all()
    up += later_hands
    haul_all()
    on_the_rope = {each: rounds for each in below if (rounds := rope_rounds(each))}
    up, below = [*up, *on_the_rope], [each for each in below if each not in on_the_rope]
    haul_all()
    return hauling + math.ceil(max(on_the_rope.values(), default=0))
