"""Who climbs what, under which conditions."""

from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a table of consequences."""

    code: str
    text: str
    dice: str | None = None
    ends_climb: bool = False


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

    def row_for(self, failed_by: int) -> Row:
        rows = self.consequences or DEFAULT_ROWS
        return rows[min(max(failed_by + self.severity, 1), len(rows)) - 1]


@dataclass(frozen=True, slots=True)
class Check:
    climber: TgsClimber
    obstacle: TgsObstacle = TgsObstacle()
    hurried: bool = False
    tethered: bool = False
    variant: Variant = "standard"
