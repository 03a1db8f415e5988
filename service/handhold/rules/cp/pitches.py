"""The part of an obstacle that a climber faces: one section of a route, or a fixed rope."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from handhold.rules.cp.obstacle import CpObstacle, ObstacleFigures, Pace


@dataclass(frozen=True, slots=True)
class Pitch:
    """A section in its place on the route. An obstacle with no sections is one pitch."""

    index: Annotated[int, "Of the section, from 0."]
    name: Annotated[str | None, "For people."]
    start_ft: Annotated[int, "The progress at which it starts."]
    end_ft: Annotated[int | None, "The progress at which it ends."]
    ledge: Annotated[bool, "Whether it ends in a ledge."]
    ends_in_footing: bool  # a ledge or the finish
    surface: CpObstacle  # with the route's scale and extra modifier applied
    on_rope: Annotated[bool, "Whether this is the rope, between the foot and the line."] = False

    def figures(self) -> ObstacleFigures:
        return self.surface.figures()

    def pace(self, combat: bool) -> Pace:
        return self.surface.pace(combat)


@lru_cache(maxsize=256)
def pitches(obstacle: CpObstacle) -> tuple[Pitch, ...]:
    """In the order climbed."""
    if not obstacle.sections:
        return (Pitch(0, None, 0, obstacle.height_ft, False, True, obstacle),)
    spans = zip(obstacle.sections, pairwise([0, *obstacle.section_ends_ft]), strict=True)
    return tuple(
        Pitch(index, each.name, start, end, each.ledge, not obstacle.can_fall_from(end), obstacle.surface_of(each))
        for index, (each, (start, end)) in enumerate(spans)
    )


def pitch_at(obstacle: CpObstacle, progress_ft: int, line_ft: int | None = None, on_rope: bool = False) -> Pitch:
    """At a boundary this is the next section, and at the finish it is the last. Only under a line is there a rope."""
    *earlier, last = pitches(obstacle)
    pitch = next((each for each in earlier if each.end_ft is not None and progress_ft < each.end_ft), last)
    if line_ft is None or not (on_rope and may_take_rope(obstacle, progress_ft, line_ft)):
        return pitch
    rope = rope_on(obstacle)
    if obstacle.is_descent:
        return Pitch(pitch.index, "the rope", line_ft, obstacle.height_ft, False, True, rope, on_rope=True)
    ledge, footing = line_ft in obstacle.ledges_ft, not obstacle.can_fall_from(line_ft)
    return Pitch(pitch.index, "the rope", 0, line_ft, ledge, footing, rope, on_rope=True)


def rope_on(obstacle: CpObstacle) -> CpObstacle:
    return CpObstacle("rope_down" if obstacle.is_descent else "rope_up", scale=obstacle.scale)


def is_on_line(obstacle: CpObstacle, progress_ft: int, line_ft: int | None) -> bool:
    """Whether a fixed line is a safety line here: below it, or on a descent at it as well."""
    if line_ft is None:
        return False
    return line_ft <= progress_ft and not obstacle.is_end(progress_ft) if obstacle.is_descent else progress_ft < line_ft


def is_rope_down(obstacle: CpObstacle) -> bool:
    return obstacle.is_descent and all(pitch.surface.preset in ("rope_down", "rappel") for pitch in pitches(obstacle))


def may_take_rope(obstacle: CpObstacle, progress_ft: int, line_ft: int | None) -> bool:
    return is_on_line(obstacle, progress_ft, line_ft) and not is_rope_down(obstacle)
