"""Who climbs what, under which conditions."""

from dataclasses import dataclass, replace
from typing import Literal

Surface = Literal["easy", "normal", "hard"]
Light = Literal["daylight", "normal", "dark"]
Variant = Literal["standard", "simplified"]


@dataclass(frozen=True, slots=True)
class TgsClimber:
    strength: int
    dexterity: int
    name: str | None = None
    empty_slots: int = 5
    heavy_armor: bool = False
    climbing_gear: bool = False
    skilled: bool = False
    carries_rope: bool = False

    def fatigued(self, slots: int) -> "TgsClimber":
        return replace(self, empty_slots=max(0, self.empty_slots - slots))


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a table of consequences."""

    code: str
    text: str
    dice: str | None = None
    ends_climb: bool = False
    fatigue: int | None = None

    @property
    def slots_filled(self) -> int:
        """By default, a setback costs one Fatigue and any other row none."""
        return int(self.code == "setback") if self.fatigue is None else self.fatigue


# Handhold's own table, not the article's.
DEFAULT_ROWS = (
    Row("setback", "No headway; gain one Fatigue."),
    Row("lost_item", "Slide back; one carried item is dropped or broken."),
    Row("fall", "Fall from part-way: 1d6 STR damage.", "1d6", ends_climb=True),
    Row("long_fall", "Fall from near the top: 2d6 STR damage, then a critical damage save.", "2d6", ends_climb=True),
    Row("deadly_fall", "Lost to the drop, unless the Warden rules otherwise.", ends_climb=True),
)


@dataclass(frozen=True, slots=True)
class TgsObstacle:
    surface: Surface = "normal"
    light: Light = "normal"
    severity: int = 0
    consequences: tuple[Row, ...] | None = None

    def row_for(self, failed_by: int, held_by_rope: bool = False) -> Row:
        """A rope that holds stops at the last row that does not end the climb, if the table has one."""
        rows = self.consequences or DEFAULT_ROWS
        worst = len(rows)
        if held_by_rope:
            worst = max((number for number, row in enumerate(rows, 1) if not row.ends_climb), default=worst)
        return rows[min(max(failed_by + self.severity, 1), worst) - 1]


@dataclass(frozen=True, slots=True)
class Check:
    climber: TgsClimber
    obstacle: TgsObstacle = TgsObstacle()
    hurried: bool = False
    tethered: bool = False
    variant: Variant = "standard"
    rope_holds: bool = True

    def row_for(self, failed_by: int) -> Row:
        return self.obstacle.row_for(failed_by, self.rope_holds and self.tethered)
