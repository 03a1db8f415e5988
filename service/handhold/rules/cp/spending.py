"""Turning climbing points into distance. Steps stop at the end of the pitch."""

from handhold.rules.cp.obstacle import CpObstacle, Pace
from handhold.rules.cp.pitches import Pitch
from handhold.rules.cp.state import State


def steps_left(pitch: Pitch, pace: Pace, progress_ft: int) -> int | None:
    """None on a climb with no end. The last step counts in full, however short."""
    return None if pitch.end_ft is None else -((progress_ft - pitch.end_ft) // pace.step_ft)


def steps_to_take(
    cp: int, step_cp: int, left: int | None, reserve: int = 1, max_steps: int | None = None, to_footing: bool = True
) -> int:
    """As many as leave `reserve` CP; or all that are left, if that leaves 1 and they lead to firm footing."""
    if to_footing and left is not None and left * step_cp < cp and (max_steps is None or left <= max_steps):
        return left
    affordable = max(0, (cp - reserve) // step_cp)
    if left is not None:
        affordable = min(affordable, left)
    return affordable if max_steps is None else min(affordable, max_steps)


def take_steps(state: State, steps: int, obstacle: CpObstacle, pace: Pace, pitch: Pitch) -> State:
    """A new section starts with an empty pool."""
    end_ft = pitch.end_ft
    cp, progress_ft = state.cp - steps * pace.step_cp, state.progress_ft + steps * pace.step_ft
    if end_ft is None or progress_ft < end_ft:
        return State(cp, state.obstacle_cp, progress_ft)
    return State(cp, state.obstacle_cp if obstacle.is_end(end_ft) else 0, end_ft)
