"""A GURPS character, and the figures that they climb with."""

from dataclasses import dataclass
from typing import Annotated, Literal

from handhold.rules.cp.thrust import thrust
from handhold.rules.dice import Dice, read_dice

Attribute = Literal["dx", "st"]

DEFAULT_PENALTY = 5
MOST_ATTRIBUTE_FOR_DEFAULT = 20
COMBAT_PENALTY = 2
DEFAULT_WEIGHT_LB = 200
MOST_LUCK = 6


@dataclass(frozen=True, slots=True)
class ClimberFigures:
    skill: Annotated[int, "For the climb and hold rolls."]
    cp_cap: Annotated[int, "The most CP that the climber can hold."]
    cp_dice: Annotated[str, "Rolled for CP on a success."]


@dataclass(frozen=True, slots=True)
class CpClimber:
    st: int
    name: str | None = None
    dx: int = 10
    hp: int | None = None
    climbing: int | None = None
    climbing_based_on: Attribute = "dx"
    thrust: str | None = None
    encumbrance: int = 0
    unarmed: int | None = None
    catfall: bool = False
    acrobatics: int | None = None
    weight_lb: int = DEFAULT_WEIGHT_LB  # with gear
    luck: int = 0  # uses in one climb
    injury: int = 0  # the HP lost before the climb
    tired: bool = False  # under a third of their FP
    basic_lift: float | None = None  # in pounds, when rested

    @property
    def hit_points(self) -> int:
        return self.st if self.hp is None else self.hp

    @property
    def hp_left(self) -> int:
        return self.hit_points - self.injury

    @property
    def present_st(self) -> int:
        """For their level and their lift. Tiredness leaves their relative level, thrust and HP as they were."""
        return -(-self.st // 2) if self.tired else self.st

    @property
    def relative_level(self) -> int:
        if self.climbing is None:
            return -DEFAULT_PENALTY
        return self.climbing - (self.st if self.climbing_based_on == "st" else self.dx)

    @property
    def level(self) -> int:
        attribute = max(self.present_st, self.dx)
        if self.climbing is None:
            attribute = min(attribute, MOST_ATTRIBUTE_FOR_DEFAULT)
        return attribute + self.relative_level

    @property
    def cp_cap(self) -> int:
        return max(1, self.level)

    @property
    def cp_dice(self) -> Dice:
        dice = thrust(self.st) if self.thrust is None else read_dice(self.thrust)
        per_die = min(max(self.relative_level, 0), 2)
        return Dice(dice.count, dice.adds + per_die * dice.count)

    @property
    def landing_skill(self) -> int | None:
        """What the `landing` roll is against. None for a climber who gets no such roll."""
        return self.dx if self.catfall else self.acrobatics

    def skill(self, combat: bool, skill_modifier: int) -> int:
        """For the climb and hold rolls."""
        return self.level + self._situation(combat, skill_modifier)

    def catch_skill(self, combat: bool, skill_modifier: int) -> int:
        best = self.dx if self.unarmed is None else max(self.dx, self.unarmed)
        return best + self._situation(combat, skill_modifier)

    def figures(self, combat: bool, skill_modifier: int) -> ClimberFigures:
        return ClimberFigures(self.skill(combat, skill_modifier), self.cp_cap, str(self.cp_dice))

    def _situation(self, combat: bool, skill_modifier: int) -> int:
        return skill_modifier - self.encumbrance - (COMBAT_PENALTY if combat else 0)
