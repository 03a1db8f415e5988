"""What each climber may do now. The same tests make the choices and the refusals."""

from typing import Literal, get_args

from handhold.rules.climb.party import UNDER_WAY, AnyClimb, AnyMember, CatchGrip, CpClimb, CpMember
from handhold.rules.climb.places import present_pitch
from handhold.rules.climb.wounds import is_down
from handhold.rules.cp.obstacle import Pace
from handhold.rules.cp.spending import steps_left, steps_to_take
from handhold.rules.cp.success import THREE_DICE
from handhold.rules.dice import Dice
from handhold.rules.tgs.check import D6
from handhold.rules.tgs.values import TgsClimber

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
    "down",
    "lost",
    "no_rope_up",
    "too_weak",
    "not_on_footing",
    "nothing_to_prepare",
]

CATCH_GRIPS: tuple[CatchGrip, ...] = get_args(CatchGrip)

_OWN_ROLLS = {
    "turns": ("climb", "cp", "bonus_cp", "hold"),
    "catches": ("catch", "hold"),
    "checks": ("check",),
    "rerolls": ("luck", "luck_2", "cp", "bonus_cp", "hold"),
}
PLAYERS_ROLLS = tuple(dict.fromkeys(name for names in _OWN_ROLLS.values() for name in names))


def own_rolls(member: AnyMember, action: str) -> dict[str, Dice]:
    """The rolls of an action that are the climber's, and so a player's to make."""
    names, climber = _OWN_ROLLS.get(action, ()), member.climber
    if isinstance(climber, TgsClimber):
        return dict.fromkeys(names, D6)
    return {name: climber.cp_dice if name in ("cp", "bonus_cp") else THREE_DICE for name in names}


def catch_hindrance(climb: CpClimb, rescuer: CpMember, faller: CpMember, grip: CatchGrip) -> Hindrance | None:
    if faller.status != "falling":
        return "not_falling"
    if rescuer.status != "climbing" and (rescuer.status, grip) != ("finished", "rope"):
        return "not_climbing"
    if is_down(rescuer):
        return "down"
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
    return steps_left(pitch, pace, member.state.progress_ft)


def turn_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if climb.fallers:
        return "someone_falling"
    return None if member.status in UNDER_WAY else "not_climbing"


def check_hindrance(member: AnyMember) -> Hindrance | None:
    return None if member.status == "climbing" else "not_climbing"


def move_hindrance(climb: CpClimb, member: AnyMember) -> Hindrance | None:
    if why := turn_hindrance(climb, member):
        return why
    if member.spending is None:
        return "no_round_to_spend"
    return None if most_steps(climb, member) else "not_enough_cp"


def withdrawal_hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if member.status == "falling":
        return "still_falling"
    if climb.held_by(member.character_id):
        return "holding_comrade"
    return None if member.status in UNDER_WAY else "not_climbing"
