"""Why a choice is the one to take next, or why none is."""

from collections.abc import Sequence
from typing import Literal

from handhold.odds.moments import CatchChances, ClimbChances, check_chances
from handhold.odds.party import HOPELESS_CHANCE
from handhold.odds.plans import Hope
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import AnyClimb, AnyMember, CpClimb, CpMember, TgsClimb, TgsMember, is_cp
from handhold.rules.climb.places import coming_pitch
from handhold.text.odds import rough_percent, what_would_help
from handhold.text.party import name_of
from handhold.text.scenes import hauled
from handhold.text.words import count, listed

Place = Literal["leads", "follows", "last"]


def luck(faller: AnyMember) -> str:
    return f"{name_of(faller)} has come off, and Luck may take that back."


def catch(rescuer: CpMember, faller: CpMember, odds: CatchChances) -> str:
    risk = f", and is pulled off {rough_percent(odds.both_fell)}" if odds.both_fell else ", at no risk"
    return f"{name_of(rescuer)} catches {name_of(faller)} {rough_percent(odds.caught)} of the time{risk}."


def landing(faller: CpMember) -> str:
    return f"A try at catching {name_of(faller)} is likelier to bring down two than to save one."


def line(climb: CpClimb, member: CpMember) -> str:
    whom = "the way down safer" if climb.obstacle.is_descent else "a way up for the others"
    return f"{name_of(member)} can fix a line, which makes {whom}."


def haul(climb: CpClimb, member: CpMember) -> str:
    why = (
        "has fallen"
        if member.status == "fallen"
        else f"is unlikely to get {'down' if climb.obstacle.is_descent else 'up'}"
    )
    return f"{name_of(member)} {why}, and can be {hauled(climb)} with no roll."


def release(climb: CpClimb, rescuer: CpMember, held: CpMember) -> str:
    return f"{name_of(held)} is on a safety line, and can be {hauled(climb)} once {name_of(rescuer)} lets go."


def advice(member: CpMember, hope: Hope) -> str:
    plan = f"{'on the rope, ' * hope.plan.on_rope}keeping {hope.plan.reserve:,} CP in reserve"
    odds = f"{rough_percent(hope.outlook.finished)} within {count(hope.rounds, 'round')}"
    return f"{name_of(member)} does better {plan}: {odds}."


def go(climb: CpClimb, member: CpMember, place: Place, odds: ClimbChances | None) -> str:
    goes = "should go on" if member.rounds else "should set off"
    if len(climb.members) > 1 and place != "follows" and not member.rounds:
        goes = "is best placed to carry the rope up" if place == "leads" else "should go down last"
    goes += ", by the rope" * coming_pitch(climb, member).on_rope
    if odds is None:
        return f"{name_of(member)} {goes}."
    if odds.finished < HOPELESS_CHANCE:
        return f"{name_of(member)} {goes}, though it will take more than {count(odds.rounds, 'round')}."
    finish = f"The chance of finishing within {count(odds.rounds, 'round')} is {rough_percent(odds.finished)}"
    return f"{name_of(member)} {goes}. {finish}, and of falling {rough_percent(odds.fell)}."


def check(climb: TgsClimb, member: TgsMember) -> str:
    made = check_for(climb, member)
    chance, others = check_chances(made).finished, sum(each.status == "climbing" for each in climb.members) > 1
    rope = (
        " can carry the rope up for the others, and"
        if member.climber.carries_rope and others and not made.tethered
        else ""
    )
    return (
        f"{name_of(member)}{rope} {'needs no roll' if chance == 1 else f'gets up {rough_percent(chance)} of the time'}."
    )


def cannot_check(climb: TgsClimb, member: TgsMember) -> str | None:
    """None if nothing would help."""
    help_ = what_would_help(check_for(climb, member))
    return help_ and f"{name_of(member)} cannot make this climb as things stand. {help_} Otherwise they stay behind."


def waiting(why: str) -> str:
    return f"The next move is someone else's. {why}"


def nothing_left(climb: AnyClimb, stuck: Sequence[AnyMember]) -> str:
    if stuck:
        cannot = "has" if len(stuck) == 1 else "have"
        why = f"{cannot} too little hope of finishing" if is_cp(climb) else "cannot make it, and no change would help"
        return f"It is for the GM to say what happens next, since {listed(map(name_of, stuck))} {why}."
    if all(each.status == "finished" for each in climb.members):
        return f"Everyone is {'down' if is_cp(climb) and climb.obstacle.is_descent else 'up'}, and the climb is over."
    fallen = listed(name_of(each) for each in climb.members if each.status == "fallen")
    return (
        f"There is nothing left to do, unless the GM starts {fallen} again."
        if fallen
        else "There is nothing left to do."
    )
