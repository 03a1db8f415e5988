"""One round: the climber rolls, the obstacle acts, and the climber holds on or moves."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from handhold.rules.cp.climber import ClimberFigures, CpClimber
from handhold.rules.cp.falling import Fall, expect_fall, land
from handhold.rules.cp.obstacle import CpObstacle, ObstacleFigures
from handhold.rules.cp.pitches import Pitch, is_on_line, pitch_at
from handhold.rules.cp.spending import steps_left, steps_to_take, take_steps
from handhold.rules.cp.state import State, check_state
from handhold.rules.cp.success import THREE_DICE, hold_contest, success_roll
from handhold.rules.cp.tactics import Move, Tactic, after_move, lose_cp, obstacle_move, points_on_failure, strike_dice
from handhold.rules.effects import Effect, EffectCode
from handhold.rules.rolls import Grade, Roller, is_success

Grip = Literal["both_hands", "one_hand", "rope"]
Outcome = Literal["finished", "advanced", "no_progress", "held_on", "false_start", "fell"]

FAILURE_CP = 10
_GRIP_DIVISORS: dict[Grip, int] = {"both_hands": 1, "one_hand": 2, "rope": 4}
_CLIMB_ROLLS: dict[Grade, tuple[str, ...]] = {
    "critical_success": ("cp", "bonus_cp"),
    "success": ("cp",),
    "failure": (),
    "critical_failure": ("free_obstacle_cp",),
}
_MOVE_EFFECTS: dict[Move, EffectCode] = {"inflict": "cp_inflicted", "build": "pool_built", "strike": "pool_struck"}


@dataclass(frozen=True, slots=True)
class Round:
    climber: CpClimber
    obstacle: CpObstacle
    state: State = State()
    combat: bool = False
    tactic: Tactic = "inflict"
    reserve: int = 1
    max_steps: int | None = None
    grip: Grip = "both_hands"
    skill_modifier: int = 0
    held: bool = False  # by a comrade, and so in no danger at 0 CP
    safety_line: bool = False
    line_ft: int | None = None  # the progress at which a line is fixed
    on_rope: bool = False  # This counts only where the line hangs.

    @property
    def skill(self) -> int:
        return self.climber.skill(self.combat, self.skill_modifier)

    @property
    def pitch(self) -> Pitch:
        return pitch_at(self.obstacle, self.state.progress_ft, self.line_ft, self.on_rope)

    @property
    def on_safety_line(self) -> bool:
        return self.safety_line or is_on_line(self.obstacle, self.state.progress_ft, self.line_ft)


@dataclass(frozen=True, slots=True)
class CpResult:
    """Of a round or a catch."""

    state: Annotated[State, "After the action, ready to send back."]
    climber: Annotated[ClimberFigures, "The climber's figures."]
    obstacle: Annotated[ObstacleFigures, "The figures of the obstacle, or of the section played."]
    effects: Annotated[tuple[Effect, ...], "Each change, in order."]
    fall: Annotated[Fall | None, "This climber's landing, if they fell and have landed."]


@dataclass(frozen=True, slots=True)
class RoundResult(CpResult):
    outcome: Annotated[Outcome, "How the round ended."]
    moved_ft: Annotated[int, "The distance covered in this round."]
    seconds: Annotated[int, "The game time that the round took."]
    arrested: Annotated[bool, "Whether a safety line stopped a fall. The outcome is then `held_on`."]


def climb_rolls(climb: Grade) -> tuple[str, ...]:
    """The rolls that follow the climb roll: of the climber's CP dice on a success, else of the obstacle's."""
    return _CLIMB_ROLLS[climb]


def cp_after_climb(cp: int, climb: Grade, grip: Grip, cp_cap: int, rolled: int) -> int:
    """`rolled` is the total of `climb_rolls`."""
    if is_success(climb):
        return min(cp + rolled // _GRIP_DIVISORS[grip], cp_cap)
    return lose_cp(cp, FAILURE_CP + rolled)


def must_hold(cp: int, held: bool) -> bool:
    return cp == 0 and not held


def line_holds(climb: Grade) -> bool:
    """Whether a safety line stops a fall in a round with this climb roll."""
    return climb != "critical_failure"


def play_round(round_: Round, roller: Roller) -> RoundResult:
    """Play up to the moment of a fall, which a comrade may yet stop."""
    climber, obstacle, before = round_.climber, round_.obstacle, round_.state
    check_state(before, climber, obstacle)
    pitch = round_.pitch
    surface, pace = pitch.surface, pitch.pace(round_.combat)
    if roller.supplied:
        _expect_rolls(round_, surface, roller)
    effects: list[Effect] = []

    cp, climb = _climber_rolls(round_, surface, roller, effects)
    state = _obstacle_acts(round_, surface, cp, roller, effects)

    outcome: Outcome = "no_progress"
    arrested = False
    if must_hold(state.cp, round_.held):
        if hold_contest(roller, round_.skill, surface.skill):
            outcome = "held_on"
        elif not obstacle.can_fall_from(state.progress_ft):
            outcome = "false_start"
        else:
            arrested = round_.on_safety_line and line_holds(climb)
            outcome = "held_on" if arrested else "fell"
    elif is_success(climb):
        left = steps_left(pitch, pace, state.progress_ft)
        steps = steps_to_take(state.cp, pace.step_cp, left, round_.reserve, round_.max_steps, pitch.ends_in_footing)
        if steps:
            moved = take_steps(state, steps, obstacle, pace, pitch)
            pool_change, distance_ft = moved.obstacle_cp - state.obstacle_cp, moved.progress_ft - state.progress_ft
            effects.append(Effect("moved", moved.cp - state.cp, pool_change, distance_ft))
            state, outcome = moved, "finished" if obstacle.is_end(moved.progress_ft) else "advanced"

    figures = climber.figures(round_.combat, round_.skill_modifier)
    moved_ft = state.progress_ft - before.progress_ft
    return RoundResult(state, figures, pitch.figures(), tuple(effects), None, outcome, moved_ft, pace.seconds, arrested)


def play_round_alone(round_: Round, roller: Roller) -> RoundResult:
    """Play with nobody near to make a catch, so that a fall lands at once."""
    spot = (round_.climber, round_.obstacle, round_.state.progress_ft)
    expect_fall(*spot, roller)
    result = play_round(round_, roller)
    return replace(result, fall=land(*spot, roller)) if result.outcome == "fell" else result


def _expect_rolls(round_: Round, surface: CpObstacle, roller: Roller) -> None:
    own, obstacles = round_.climber.cp_dice, surface.cp_dice
    for name in ("climb", "obstacle", "hold", "obstacle_hold"):
        roller.expect(name, THREE_DICE)
    for name, dice in (("cp", own), ("bonus_cp", own), ("free_obstacle_cp", obstacles), ("obstacle_cp", obstacles)):
        roller.expect(name, dice)
    pool = round_.state.obstacle_cp
    if obstacle_move(round_.tactic, pool) == "strike" and (strike := strike_dice(pool)).count:
        roller.expect("strike", strike)


def _climber_rolls(round_: Round, surface: CpObstacle, roller: Roller, effects: list[Effect]) -> tuple[int, Grade]:
    """The climber's CP after the climb roll, and how that roll went."""
    before, cap = round_.state.cp, round_.climber.cp_cap
    climb = success_roll(roller, "climb", round_.skill).result
    assert climb is not None
    if is_success(climb):
        rolled = sum(roller.roll(name, round_.climber.cp_dice).total for name in climb_rolls(climb))
        cp = cp_after_climb(before, climb, round_.grip, cap, rolled)
        changes: dict[EffectCode, int] = {"cp_gained": cp - before}
    else:
        rolled = sum(roller.roll(name, surface.cp_dice, "obstacle").total for name in climb_rolls(climb))
        slipped = cp_after_climb(before, climb, round_.grip, cap, 0)
        cp = cp_after_climb(before, climb, round_.grip, cap, rolled)
        changes = {"cp_lost": slipped - before, "cp_lost_to_free_roll": cp - slipped}
    effects += [Effect(code, change) for code, change in changes.items() if change]
    return cp, climb


def _obstacle_acts(round_: Round, surface: CpObstacle, cp: int, roller: Roller, effects: list[Effect]) -> State:
    pool = round_.state.obstacle_cp
    move = obstacle_move(round_.tactic, pool)
    if move == "strike":
        dice = strike_dice(pool)
        points = roller.roll("strike", dice, "obstacle").total if dice.count else dice.adds
    elif success_roll(roller, "obstacle", surface.skill, "obstacle").succeeded:
        points = roller.roll("obstacle_cp", surface.cp_dice, "obstacle").total
    else:
        points = points_on_failure(surface.cp_dice)
    new_cp, new_pool = after_move(move, cp, pool, points)
    if (new_cp, new_pool) != (cp, pool):
        effects.append(Effect(_MOVE_EFFECTS[move], new_cp - cp, new_pool - pool))
    return State(new_cp, new_pool, round_.state.progress_ft)
