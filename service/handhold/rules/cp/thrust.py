"""Thrust damage by ST (Basic Set p. 16), with GURPS Character Sheet's values between the book's rows above ST 40."""

from functools import cache

from handhold.rules.dice import Dice

# From ST 76 up, every 10 ST repeat these adds with one more die.
_HIGH_ADDS = (-1, -1, 0, 0, 0, 1, 1, 2, 2, 2)


@cache
def thrust(st: int) -> Dice:
    if st <= 18:
        return Dice(1, (max(st, 1) - 1) // 2 - 6)
    if st <= 75:
        # Every 2 ST add 1, and +3 becomes a further die at -1. One step, at ST 49 to 51, is 3 ST long.
        dice, adds = divmod((st - (19 if st <= 50 else 20)) // 2, 4)
        return Dice(2 + dice, adds - 1)
    dice, place = divmod(st - 76, 10)
    return Dice(9 + dice, _HIGH_ADDS[place])
