"""Where one climber stands against the obstacle."""

from dataclasses import dataclass

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.refusals import Invalid


@dataclass(frozen=True, slots=True)
class State:
    cp: int = 0
    obstacle_cp: int = 0
    progress_ft: int = 0


def check_state(state: State, climber: CpClimber, obstacle: CpObstacle, *, may_be_finished: bool = False) -> None:
    if state.cp > climber.cp_cap:
        detail = f"This climber can hold at most {climber.cp_cap} CP, not {state.cp}."
        raise Invalid.at("state.cp", "bad_state", detail)
    height_ft = obstacle.height_ft
    if height_ft is not None and state.progress_ft > height_ft:
        detail = f"A progress of {state.progress_ft} ft is past the end of this {height_ft} ft climb."
        raise Invalid.at("state.progress_ft", "bad_state", detail)
    if state.progress_ft == height_ft and not may_be_finished:
        raise Invalid.at("state.progress_ft", "bad_state", f"This {height_ft} ft climb is already finished.")
