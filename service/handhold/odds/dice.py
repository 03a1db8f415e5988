"""The odds of a roll or two: what dice can show, and how a contest, a catch or a use of Luck comes out."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from handhold.rules.climb.party import BadLuck, LuckyRoll
from handhold.rules.cp.catching import CATCH_CP, can_be_pulled_off
from handhold.rules.cp.round import Round
from handhold.rules.cp.success import THREE_DICE, grade, holds
from handhold.rules.dice import Dice
from handhold.rules.rolls import Grade, is_success

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Chances = dict[int, float]  # by result, in ascending order

# A possible result never gets less than this, so that 0 means impossible and not merely too small for a float.
LEAST_CHANCE = 1e-40


def as_chance(value: float) -> float:
    """A plain float, with any rounding past 0 or 1 taken off."""
    return min(max(float(value), 0.0), 1.0)


def keep_possible(chances: Floats, least: float = LEAST_CHANCE) -> None:
    np.maximum(chances, least * (chances > 0), out=chances)


def sums(dice: Dice) -> Chances:
    """By the sum of the faces."""
    result, handful, count = np.ones(1), np.full(dice.sides, 1 / dice.sides), dice.count
    # By doubling, since a strike can be 2,500 dice.
    while count:
        count, odd = divmod(count, 2)
        if odd:
            result = np.maximum(np.convolve(result, handful), LEAST_CHANCE)
        if count:
            handful = np.maximum(np.convolve(handful, handful), LEAST_CHANCE)
    return dict(zip(dice.sums, result.tolist(), strict=True))


def totals(dice: Dice, rolls: int = 1) -> Chances:
    """By the total of so many separate rolls, each of which stops at 0 by itself."""
    if not rolls:
        return {0: 1.0}
    by_sum = sums(dice)
    once = np.bincount([dice.total(pips) - dice.least for pips in by_sum], list(by_sum.values()))
    result = once
    for _ in range(rolls - 1):
        result = np.convolve(result, once)
    return dict(enumerate(result.tolist(), rolls * dice.least))


def mean_total(dice: Dice) -> float:
    least, most = dice.least, dice.total(dice.sums[-1])
    if most - least == len(dice.sums) - 1:  # The floor at 0 never bites, so the totals are symmetrical.
        return (least + most) / 2
    return sum(total * chance for total, chance in totals(dice).items())


def mean_halved(dice: Dice) -> float:
    """Of half the total of some six-sided dice, rounded down."""
    if dice.count and dice.count + dice.adds >= 0:  # The floor at 0 never bites, so half of the totals are odd.
        return (mean_total(dice) - 0.5) / 2
    return sum(total // 2 * chance for total, chance in totals(dice).items())


def through(rule: Callable[[int], int], roll: Chances) -> Chances:
    """The chances of what `rule` makes of a roll. A higher roll must never push the result back the other way."""
    last = rule(next(reversed(roll)))
    results: Chances = {}
    chances = iter(roll.values())
    for total, chance in zip(roll, chances, strict=True):
        result = rule(total)
        if result == last:
            # The cap or the floor is reached, which spares asking about the rest of a huge roll.
            results[last] = chance + sum(chances) if results else 1.0
            break
        results[result] = results.get(result, 0.0) + chance
    return results


def table_through(rule: Callable[[int], tuple[int, ...]], roll: Chances) -> Floats:
    """As `through`, for a rule that gives the CP after a roll for every CP before it. Those before are the columns."""
    last, results, chances = rule(next(reversed(roll))), [], list(roll.values())
    for total in roll:
        results.append(rule(total))
        if results[-1] == last:
            break
    size, count = len(last), len(results)
    chances[count - 1 :] = [sum(chances[count - 1 :])]
    cells = np.array(results) * size + np.arange(size)
    table = np.bincount(cells.ravel(), np.repeat(chances, size), size * size)
    return np.asarray(table, dtype=np.float64).reshape(size, size)


@lru_cache(maxsize=256)
def grades(skill: int) -> tuple[tuple[Grade, float], ...]:
    chances: dict[Grade, float] = defaultdict(float)
    for roll, chance in sums(THREE_DICE).items():
        chances[grade(roll, skill)] += chance
    return tuple(chances.items())


@lru_cache(maxsize=256)
def chance_to_lose_hold(skill: int, obstacle_skill: int) -> float:
    rolls = sums(THREE_DICE)
    total, beaten_by, others = 0.0, 0.0, list(reversed(rolls))
    # The higher the climber rolls, the more of the obstacle's rolls beat it, so one pass over each will do.
    for own, chance in rolls.items():
        while others and not holds(own, skill, others[-1], obstacle_skill):
            beaten_by += rolls[others.pop()]
        total += chance * beaten_by
    return total


@dataclass(frozen=True, slots=True)
class CatchChances:
    caught: Annotated[float, "For a catch: the chance that the faller is caught."]
    both_fell: Annotated[float, "For a catch: the chance that the rescuer is pulled off as well."]


def catch_chances(catch: Round) -> CatchChances:
    climber, situation = catch.climber, (catch.combat, catch.skill_modifier)
    grabs = sum(chance for result, chance in grades(climber.catch_skill(*situation)) if is_success(result))
    loses = chance_to_lose_hold(climber.skill(*situation), catch.pitch.surface.skill)
    must_hold = 1.0 if catch.state.cp <= CATCH_CP else grabs
    return CatchChances(grabs * (1 - loses), must_hold * loses * can_be_pulled_off(catch))


def luck_chance(bad_luck: BadLuck, name: LuckyRoll) -> float:
    """That one of the two new rolls succeeds, or for a hold, wins against the obstacle's roll as it stands."""
    named = {roll.name: roll for roll in bad_luck.rolls}
    skill, other = named[name].target or 0, named.get("obstacle_hold")

    def is_good(roll: int) -> bool:
        if name == "hold" and other:
            return holds(roll, skill, other.sum, other.target or 0)
        return is_success(grade(roll, skill))

    return 1 - sum(chance for roll, chance in sums(THREE_DICE).items() if not is_good(roll)) ** 2
