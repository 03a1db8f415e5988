"""What the obstacle does with its part of a round."""

from typing import Literal

from handhold.rules.dice import Dice

Tactic = Literal["inflict", "build", "strike", "bank"]
Move = Literal["inflict", "build", "strike"]

POINTS_PER_DIE = 4
# The rules set no cap. This one bounds the dice of a strike, and such a strike still empties any climber's CP.
MOST_POOL = 10_000


def obstacle_move(tactic: Tactic, pool: int) -> Move:
    if tactic == "bank":
        return "strike" if pool >= POINTS_PER_DIE else "build"
    return tactic


def points_on_failure(dice: Dice) -> int:
    return dice.least


def strike_dice(pool: int) -> Dice:
    """A pool under 4 gives no dice, only adds."""
    return Dice(*divmod(pool, POINTS_PER_DIE))


def lose_cp(cp: int, points: int) -> int:
    return max(0, cp - points)


def after_move(move: Move, cp: int, pool: int, points: int) -> tuple[int, int]:
    """The climber's CP and the pool, once the obstacle has got or struck with `points`."""
    if move == "build":
        return cp, min(pool + points, MOST_POOL)
    return lose_cp(cp, points), 0 if move == "strike" else pool
