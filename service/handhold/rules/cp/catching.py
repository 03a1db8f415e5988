"""The rescuer's side of catching a falling comrade. A catch is tried on the terms of the rescuer's own round."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from handhold.rules.cp.falling import expect_fall, land
from handhold.rules.cp.round import CpResult, Round
from handhold.rules.cp.state import check_state
from handhold.rules.cp.success import THREE_DICE, hold_contest, success_roll
from handhold.rules.cp.tactics import lose_cp
from handhold.rules.effects import Effect
from handhold.rules.rolls import Roller

CatchOutcome = Literal["caught", "missed", "both_fell"]

CATCH_CP = 4


@dataclass(frozen=True, slots=True)
class CatchResult(CpResult):
    outcome: Annotated[CatchOutcome, "How the try ended."]


def can_be_pulled_off(catch: Round) -> bool:
    """Outside a round, a safety line always holds."""
    return catch.obstacle.can_fall_from(catch.state.progress_ft) and not catch.on_safety_line


def try_catch(catch: Round, roller: Roller) -> CatchResult:
    """Play up to the moment of the rescuer's own fall, which another comrade may yet stop."""
    climber, obstacle, before = catch.climber, catch.obstacle, catch.state
    check_state(before, climber, obstacle, may_be_finished=True)
    for name in ("catch", "hold", "obstacle_hold"):
        roller.expect(name, THREE_DICE)
    figures = climber.figures(catch.combat, catch.skill_modifier)
    surface = catch.pitch.surface
    state = replace(before, cp=lose_cp(before.cp, CATCH_CP))

    grabbed = success_roll(roller, "catch", climber.catch_skill(catch.combat, catch.skill_modifier)).succeeded
    outcome: CatchOutcome = "caught" if grabbed else "missed"
    if (grabbed or state.cp == 0) and not hold_contest(roller, figures.skill, surface.skill):
        outcome = "both_fell" if can_be_pulled_off(catch) else "missed"

    effects = (Effect("cp_spent_on_catch", state.cp - before.cp),) if before.cp else ()
    return CatchResult(state, figures, surface.figures(), effects, None, outcome)


def try_catch_alone(catch: Round, roller: Roller) -> CatchResult:
    """Play with nobody else near, so that a rescuer who is pulled off lands at once."""
    spot = (catch.climber, catch.obstacle, catch.state.progress_ft)
    if can_be_pulled_off(catch):
        expect_fall(*spot, roller)
    result = try_catch(catch, roller)
    return replace(result, fall=land(*spot, roller)) if result.outcome == "both_fell" else result
