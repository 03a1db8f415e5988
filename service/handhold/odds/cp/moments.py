"""The odds of one roll or two: a catch, and a use of Luck."""

from dataclasses import dataclass

from handhold.odds.dice import chance_to_lose_hold, grades, sums
from handhold.rules.climb.party import BadLuck, LuckyRoll
from handhold.rules.cp.catching import CATCH_CP, Catch
from handhold.rules.cp.success import THREE_DICE, grade, holds
from handhold.rules.rolls import is_success


@dataclass(frozen=True, slots=True)
class CatchChances:
    caught: float
    both_fell: float


def catch_chances(catch: Catch) -> CatchChances:
    climber, situation = catch.climber, (catch.combat, catch.skill_modifier)
    grabs = sum(chance for result, chance in grades(climber.catch_skill(*situation)) if is_success(result))
    loses = chance_to_lose_hold(climber.skill(*situation), catch.pitch.surface.skill)
    must_hold = 1.0 if catch.state.cp <= CATCH_CP else grabs
    return CatchChances(grabs * (1 - loses), must_hold * loses * catch.can_fall)


def luck_chance(bad_luck: BadLuck, name: LuckyRoll) -> float:
    """That one of the two new rolls succeeds, or for a hold, wins against the obstacle's roll as it stands."""
    named = {roll.name: roll for roll in bad_luck.rolls}
    skill, other = named[name].target or 0, named.get("obstacle_hold")

    def is_good(roll: int) -> bool:
        if name == "hold" and other:
            return holds(roll, skill, other.sum, other.target or 0)
        return is_success(grade(roll, skill))

    return 1 - sum(chance for roll, chance in sums(THREE_DICE).items() if not is_good(roll)) ** 2
