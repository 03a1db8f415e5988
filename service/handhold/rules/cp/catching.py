"""The rescuer's side of catching a falling comrade."""

from dataclasses import dataclass, replace
from typing import Literal

from handhold.rules.cp.climber import ClimberFigures, CpClimber
from handhold.rules.cp.falling import Fall, expect_fall, land
from handhold.rules.cp.obstacle import CpObstacle, ObstacleFigures
from handhold.rules.cp.pitches import Pitch, is_on_line, pitch_at
from handhold.rules.cp.state import State, check_state
from handhold.rules.cp.success import THREE_DICE, hold_contest, success_roll
from handhold.rules.cp.tactics import lose_cp
from handhold.rules.effects import Effect
from handhold.rules.rolls import Roller

CatchOutcome = Literal["caught", "missed", "both_fell"]

CATCH_CP = 4


@dataclass(frozen=True, slots=True)
class Catch:
    climber: CpClimber
    obstacle: CpObstacle
    state: State = State()
    combat: bool = False
    skill_modifier: int = 0
    safety_line: bool = False
    line_ft: int | None = None
    on_rope: bool = False

    @property
    def pitch(self) -> Pitch:
        return pitch_at(self.obstacle, self.state.progress_ft, self.line_ft, self.on_rope)

    @property
    def can_fall(self) -> bool:
        """Outside a round, a safety line always holds."""
        on_safety_line = self.safety_line or is_on_line(self.obstacle, self.state.progress_ft, self.line_ft)
        return self.obstacle.can_fall_from(self.state.progress_ft) and not on_safety_line


@dataclass(frozen=True, slots=True)
class CatchResult:
    outcome: CatchOutcome
    state: State
    climber: ClimberFigures
    obstacle: ObstacleFigures
    effects: tuple[Effect, ...]
    fall: Fall | None = None


def try_catch(catch: Catch, roller: Roller) -> CatchResult:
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
        outcome = "both_fell" if catch.can_fall else "missed"

    effects = (Effect("cp_spent_on_catch", state.cp - before.cp),) if before.cp else ()
    return CatchResult(outcome, state, figures, surface.figures(), effects)


def try_catch_alone(catch: Catch, roller: Roller) -> CatchResult:
    """Play with nobody else near, so that a rescuer who is pulled off lands at once."""
    spot = (catch.climber, catch.obstacle, catch.state.progress_ft)
    if catch.can_fall:
        expect_fall(*spot, roller)
    result = try_catch(catch, roller)
    return replace(result, fall=land(*spot, roller)) if result.outcome == "both_fell" else result
