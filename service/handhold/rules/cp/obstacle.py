"""What is being climbed: the presets of Basic Set p. 349, and the figures that an obstacle fights back with."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Literal

from handhold.rules.cp.thrust import thrust
from handhold.rules.dice import Dice

PresetName = Literal["tree", "mountain", "stone_wall", "modern_building", "rope_up", "rope_down", "rappel"]
Ground = Literal["hard", "soft"]

STEP_CP = 4
COMBAT_STEP_CP = 8
ROUND_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Preset:
    modifier: Annotated[int, "The Climbing modifier."]
    step_ft: Annotated[int, "The distance that 4 CP buy, in a 60-second round."]
    combat_step_ft: Annotated[int, "The distance that 8 CP buy in combat time."] = 1
    combat_seconds: Annotated[int, "The length of a round in combat time."] = 1
    descending: Annotated[bool, "Whether the climb starts at the top."] = False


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
    skill: Annotated[int, "14 less the modifier."]
    st: Annotated[int, "14 less twice the modifier."]
    cp_dice: Annotated[str, "The thrust of that ST."]


@dataclass(frozen=True, slots=True)
class Section:
    """One surface of a route. A ledge is firm footing at its end."""

    height_ft: int
    preset: PresetName | None = None
    modifier: int | None = None
    step_ft: int | None = None
    combat_step_ft: int | None = None
    combat_seconds: int | None = None
    descending: bool | None = None
    extra_modifier: int = 0
    name: str | None = None
    ledge: bool = False


@dataclass(frozen=True, slots=True)
class CpObstacle:
    """One surface, or a route of `sections`. A figure left as None is the preset's.

    A route has no skill, dice or pace of its own. Those belong to the surface of each of its `pitches`.
    """

    preset: PresetName | None = None
    modifier: int | None = None
    step_ft: int | None = None
    combat_step_ft: int | None = None
    combat_seconds: int | None = None
    descending: bool | None = None
    extra_modifier: int = 0
    height_ft: int | None = None
    ground: Ground = "hard"
    scale: int | None = None  # 1, as the article has it, until a stored climb sets it by the height
    sections: tuple[Section, ...] | None = None
    drop_ft: int = 0  # a chasm under the foot

    def __post_init__(self) -> None:
        if self.sections:
            object.__setattr__(self, "height_ft", self.section_ends_ft[-1])

    def __hash__(self) -> int:
        """Without the sections, since a menu looks its obstacle up hundreds of times."""
        return hash((self.preset, self.modifier, self.extra_modifier, self.height_ft, self.scale))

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
        first = self.sections[0] if self.sections else self
        given = self.descending if first.descending is None else first.descending
        return (first.preset is not None and PRESETS[first.preset].descending) if given is None else given

    @property
    def top_ft(self) -> int | None:
        """The progress at the top, which is where a descent starts."""
        return 0 if self.is_descent else self.height_ft

    @property
    def section_ends_ft(self) -> list[int]:
        return list(accumulate(section.height_ft for section in self.sections or ()))

    @property
    def ledges_ft(self) -> list[int]:
        """The progress at each ledge. The end of the last section is the finish, and never counts as one."""
        ends = zip(self.sections or (), self.section_ends_ft[:-1], strict=False)
        return [end_ft for section, end_ft in ends if section.ledge]

    def surface_of(self, section: Section) -> "CpObstacle":
        return CpObstacle(
            section.preset,
            section.modifier,
            section.step_ft,
            section.combat_step_ft,
            section.combat_seconds,
            self.descending if section.descending is None else section.descending,
            section.extra_modifier + self.extra_modifier,
            section.height_ft,
            scale=self.scale,
        )

    def figures(self) -> ObstacleFigures:
        return ObstacleFigures(self.skill, self.st, str(self.cp_dice))

    def pace(self, combat: bool) -> Pace:
        base, scale = self._base, self.scale or 1
        if combat:
            step_ft, seconds = self.combat_step_ft or base.combat_step_ft, self.combat_seconds or base.combat_seconds
            return Pace(step_ft * scale, COMBAT_STEP_CP, seconds * scale)
        return Pace((self.step_ft or base.step_ft) * scale, STEP_CP, ROUND_SECONDS * scale)

    def altitude_ft(self, progress_ft: int) -> int:
        return self.height_ft - progress_ft if self.is_descent and self.height_ft else progress_ft

    def is_end(self, progress_ft: int) -> bool:
        return self.height_ft is not None and progress_ft >= self.height_ft

    def can_fall_from(self, progress_ft: int) -> bool:
        """There is firm footing at the start, on a ledge and at the finish."""
        return progress_ft > 0 and not self.is_end(progress_ft) and progress_ft not in self.ledges_ft

    def ledge_below(self, progress_ft: int) -> int | None:
        """The progress at the ledge that would stop a fall from here, if there is one."""
        if self.is_descent:
            return min((ledge_ft for ledge_ft in self.ledges_ft if ledge_ft >= progress_ft), default=None)
        return max((ledge_ft for ledge_ft in self.ledges_ft if ledge_ft <= progress_ft), default=None)

    def landing_ft(self, progress_ft: int) -> int:
        """The progress at which a fall from here ends: that of the nearest ledge below, or else of the foot."""
        ledge_ft = self.ledge_below(progress_ft)
        if ledge_ft is not None:
            return ledge_ft
        return (self.height_ft or 0) if self.is_descent else 0

    def fall_ft(self, progress_ft: int) -> int:
        """The distance of a fall from here."""
        ledge_ft = self.ledge_below(progress_ft)
        return self.altitude_ft(progress_ft) + self.drop_ft if ledge_ft is None else abs(progress_ft - ledge_ft)

    @property
    def _base(self) -> Preset:
        return _CUSTOM if self.preset is None else PRESETS[self.preset]
