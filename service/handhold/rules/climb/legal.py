"""What each climber may do now. The same tests make the list of options and the refusals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

from handhold.rules.climb.party import UNDER_WAY, AnyClimb, AnyMember, CatchGrip, CpClimb, CpMember, is_cp
from handhold.rules.climb.places import present_pitch
from handhold.rules.cp.catching import CATCH_CP
from handhold.rules.cp.obstacle import Pace
from handhold.rules.cp.spending import steps_left, steps_to_take
from handhold.rules.cp.success import THREE_DICE
from handhold.rules.dice import Dice
from handhold.rules.tgs.check import D6
from handhold.rules.tgs.values import TgsClimber

Action = Literal[
    "turns", "checks", "moves", "catches", "landings", "releases", "withdrawals", "entries", "adjustments", "undo"
]
Hindrance = Literal[
    "wrong_system",
    "not_climbing",
    "someone_falling",
    "no_round_to_spend",
    "not_enough_cp",
    "not_falling",
    "still_falling",
    "holding_comrade",
    "not_holding",
    "already_tried",
    "out_of_reach",
    "not_roped",
    "already_entered",
    "no_rope",
    "descending",
    "no_footing",
    "line_fixed",
    "no_line",
    "not_below_line",
    "nobody_at_line",
    "not_at_line",
    "too_heavy",
    "own_hauler",
    "already_a_rope",
    "impossible",
    "limit_reached",
    "no_luck",
    "no_bad_roll",
]

# These bring a climb nearer to its end, so no limit refuses them.
CLOSING: tuple[Action, ...] = ("landings", "releases", "withdrawals")
FOR_THE_GM: tuple[Action, ...] = ("entries", "adjustments", "undo")
CATCH_GRIPS: tuple[CatchGrip, ...] = get_args(CatchGrip)

_OWN_ROLLS = {
    "turns": ("climb", "cp", "bonus_cp", "hold"),
    "catches": ("catch", "hold"),
    "checks": ("check",),
    "rerolls": ("luck", "luck_2", "cp", "bonus_cp", "hold"),
}
PLAYERS_ROLLS = tuple(dict.fromkeys(name for names in _OWN_ROLLS.values() for name in names))


@dataclass(frozen=True, slots=True)
class Option:
    action: Action
    cost_cp: int = 0
    faller_id: str | None = None
    grip: CatchGrip | None = None
    most_steps: int | None = None


def options(climb: AnyClimb, member: AnyMember) -> Iterator[Option]:
    """The legal moves, for a program that plays by these rules without the service."""
    if is_cp(climb):
        rescuer = climb.member(member.character_id)
        for faller, grip in product(climb.fallers, CATCH_GRIPS):
            if catch_hindrance(climb, rescuer, faller, grip) is None:
                yield Option("catches", min(CATCH_CP, member.state.cp), faller.character_id, grip)
    for action, test in _TESTS.items():
        if test(climb, member) is not None:
            continue
        if action == "moves" and is_cp(climb):
            yield Option(action, spending_pace(climb, member).step_cp, most_steps=most_steps(climb, member))
        else:
            yield Option(action)


def own_rolls(member: AnyMember, action: str) -> dict[str, Dice]:
    """The rolls of an action that are the climber's, and so a player's to make."""
    names, climber = _OWN_ROLLS.get(action, ()), member.climber
    if isinstance(climber, TgsClimber):
        return dict.fromkeys(names, D6)
    return {name: climber.cp_dice if name in ("cp", "bonus_cp") else THREE_DICE for name in names}


def hindrance(climb: AnyClimb, member: AnyMember, action: Action) -> Hindrance | None:
    """Why `member` may not take an action that has no target; None if they may."""
    return _TESTS[action](climb, member)


def catch_hindrance(climb: CpClimb, rescuer: CpMember, faller: CpMember, grip: CatchGrip) -> Hindrance | None:
    if faller.status != "falling":
        return "not_falling"
    if rescuer.status != "climbing" and (rescuer.status, grip) != ("finished", "rope"):
        return "not_climbing"
    if climb.held_by(rescuer.character_id):
        return "holding_comrade"
    if rescuer.character_id in faller.tried:
        return "already_tried"
    if grip == "rope":
        return None if climb.defaults.roped else "not_roped"
    altitude_ft, progress_ft = climb.obstacle.altitude_ft, rescuer.state.progress_ft
    falling_ft = faller.state.progress_ft
    is_between = (
        altitude_ft(climb.obstacle.landing_ft(falling_ft)) < altitude_ft(progress_ft) <= altitude_ft(falling_ft)
    )
    return None if progress_ft > 0 and is_between else "out_of_reach"


def can_be_caught(climb: CpClimb, faller: CpMember) -> bool:
    return any(catch_hindrance(climb, member, faller, grip) is None for member in climb.members for grip in CATCH_GRIPS)


def spending_pace(climb: CpClimb, member: AnyMember) -> Pace:
    return present_pitch(climb, member).pace(member.spending == "combat")


def most_steps(climb: CpClimb, member: AnyMember) -> int:
    return steps_to_take(member.state.cp, spending_pace(climb, member).step_cp, steps_to_go(climb, member))


def steps_to_go(climb: CpClimb, member: AnyMember) -> int | None:
    """To the end of the section or the rope that their last round was on."""
    pace, pitch = spending_pace(climb, member), present_pitch(climb, member)
    return steps_left(climb.obstacle, pace, member.state.progress_ft, pitch)


def turn_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if climb.system != "cp":
        return "wrong_system"
    if climb.fallers:
        return "someone_falling"
    return None if member.status in UNDER_WAY else "not_climbing"


def check_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if climb.system != "tgs":
        return "wrong_system"
    return None if member.status == "climbing" else "not_climbing"


def move_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if why := turn_hindrance(climb, member):
        return why
    if member.spending is None:
        return "no_round_to_spend"
    return None if is_cp(climb) and most_steps(climb, member) else "not_enough_cp"


def landing_hindrance(_climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    return None if member.status == "falling" else "not_falling"


def release_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    return None if climb.held_by(member.character_id) else "not_holding"


def withdrawal_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if member.status == "falling":
        return "still_falling"
    if climb.held_by(member.character_id):
        return "holding_comrade"
    return None if member.status in UNDER_WAY else "not_climbing"


def restart_hindrance(_climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    return None if member.status in ("fallen", "withdrawn") else "already_entered"


_TESTS: dict[Action, Callable[[AnyClimb, AnyMember], Hindrance | None]] = {
    "turns": turn_hindrance,
    "checks": check_hindrance,
    "moves": move_hindrance,
    "landings": landing_hindrance,
    "releases": release_hindrance,
    "withdrawals": withdrawal_hindrance,
    "entries": restart_hindrance,
}
