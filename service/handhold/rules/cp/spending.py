"""Turning climbing points into distance."""

from handhold.rules.cp.obstacle import CpObstacle, Pace
from handhold.rules.cp.state import State


def steps_left(obstacle: CpObstacle, pace: Pace, progress_ft: int) -> int | None:
    """None on a climb with no end. The last step counts in full, however short."""
    return None if obstacle.height_ft is None else -((progress_ft - obstacle.height_ft) // pace.step_ft)


def steps_to_take(cp: int, step_cp: int, left: int | None, reserve: int = 1, max_steps: int | None = None) -> int:
    """As many as leave `reserve` CP; or all that are left, if that leaves 1."""
    if left is not None and left * step_cp < cp and (max_steps is None or left <= max_steps):
        return left
    affordable = max(0, (cp - reserve) // step_cp)
    return affordable if max_steps is None else min(affordable, max_steps)


def take_steps(state: State, steps: int, obstacle: CpObstacle, pace: Pace) -> State:
    progress_ft = state.progress_ft + steps * pace.step_ft
    if obstacle.height_ft is not None:
        progress_ft = min(progress_ft, obstacle.height_ft)
    return State(state.cp - steps * pace.step_cp, state.obstacle_cp, progress_ft)
