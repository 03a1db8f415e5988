"""What is being climbed: the presets of Basic Set p. 349, and the figures that an obstacle fights back with."""

from dataclasses import dataclass
from typing import Literal

from handhold.rules.cp.thrust import thrust
from handhold.rules.dice import Dice

PresetName = Literal["tree", "mountain", "stone_wall", "modern_building", "rope_up", "rope_down", "rappel"]
Ground = Literal["hard", "soft"]

STEP_CP = 4
COMBAT_STEP_CP = 8
ROUND_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Preset:
    modifier: int
    step_ft: int
    combat_step_ft: int = 1
    combat_seconds: int = 1
    descending: bool = False


PRESETS: dict[PresetName, Preset] = {
    "tree": Preset(+5, 20),
    "mountain": Preset(0, 10, combat_seconds=2),
    "stone_wall": Preset(-3, 4, combat_seconds=5),
    "modern_building": Preset(-3, 2, combat_seconds=10),
    "rope_up": Preset(-2, 20),
    "rope_down": Preset(-1, 30, combat_step_ft=2, descending=True),
    "rappel": Preset(-1, 720, combat_step_ft=12, descending=True),
}
# A custom obstacle gives its own modifier and step, and takes the rest from here.
_CUSTOM = Preset(0, 1)


@dataclass(frozen=True, slots=True)
class Pace:
    step_ft: int
    step_cp: int
    seconds: int


@dataclass(frozen=True, slots=True)
class ObstacleFigures:
    skill: int
    st: int
    cp_dice: str


@dataclass(frozen=True, slots=True)
class CpObstacle:
    """A figure left as None is the preset's."""

    preset: PresetName | None = None
    modifier: int | None = None
    step_ft: int | None = None
    combat_step_ft: int | None = None
    combat_seconds: int | None = None
    descending: bool | None = None
    extra_modifier: int = 0
    height_ft: int | None = None
    ground: Ground = "hard"

    @property
    def total_modifier(self) -> int:
        return (self._base.modifier if self.modifier is None else self.modifier) + self.extra_modifier

    @property
    def skill(self) -> int:
        return 14 - self.total_modifier

    @property
    def st(self) -> int:
        return max(1, 14 - 2 * self.total_modifier)

    @property
    def cp_dice(self) -> Dice:
        return thrust(self.st)

    @property
    def is_descent(self) -> bool:
        return self._base.descending if self.descending is None else self.descending

    def figures(self) -> ObstacleFigures:
        return ObstacleFigures(self.skill, self.st, str(self.cp_dice))

    def pace(self, combat: bool) -> Pace:
        base = self._base
        if combat:
            return Pace(
                self.combat_step_ft or base.combat_step_ft, COMBAT_STEP_CP, self.combat_seconds or base.combat_seconds
            )
        return Pace(self.step_ft or base.step_ft, STEP_CP, ROUND_SECONDS)

    def altitude_ft(self, progress_ft: int) -> int:
        return self.height_ft - progress_ft if self.is_descent and self.height_ft else progress_ft

    def is_end(self, progress_ft: int) -> bool:
        return self.height_ft is not None and progress_ft >= self.height_ft

    def can_fall_from(self, progress_ft: int) -> bool:
        """There is firm footing at the start and at the finish."""
        return progress_ft > 0 and not self.is_end(progress_ft)

    @property
    def _base(self) -> Preset:
        return _CUSTOM if self.preset is None else PRESETS[self.preset]
