"""Why a choice is the one to take next, or why none is."""

from collections.abc import Sequence
from typing import Literal

from handhold.odds.dice import CatchChances
from handhold.odds.outlook import WORTHWHILE, Outlook
from handhold.rules.climb.checks import check_for, is_impossible
from handhold.rules.climb.party import AnyClimb, AnyMember, CpClimb, CpMember, TgsClimb, TgsMember, is_cp, is_tgs
from handhold.rules.climb.places import coming_pitch
from handhold.rules.climb.preparations import Preparation
from handhold.rules.climb.wounds import is_down, is_lost
from handhold.rules.tgs.elements import assess
from handhold.text.odds import in_time, rough_percent
from handhold.text.preparations import deeds
from handhold.text.scenes import hauled
from handhold.text.standings import name_of
from handhold.text.words import listed

Role = Literal["leads", "follows", "last"]

LOG_IS_FULL = "The campaign's logs are full, so nothing more can be played."


def luck(faller: AnyMember) -> str:
    return f"{name_of(faller)} has come off, and Luck may take that back."


def catch(rescuer: CpMember, faller: CpMember, odds: CatchChances) -> str:
    risk = f", and is pulled off {rough_percent(odds.both_fell)}" if odds.both_fell else ", at no risk"
    return f"{name_of(rescuer)} catches {name_of(faller)} {rough_percent(odds.caught)} of the time{risk}."


def landing(faller: CpMember) -> str:
    return f"Any try at catching {name_of(faller)} is hopeless, or likelier to bring down two than to save one."


def line(climb: CpClimb, member: CpMember) -> str:
    whom = "the way down safer" if climb.obstacle.is_descent else "a way up for the others"
    return f"{name_of(member)} can fix a line, which makes {whom}."


def haul(climb: AnyClimb, member: AnyMember, haulers: Sequence[AnyMember]) -> str:
    name, pull = name_of(member), f"{listed(map(name_of, haulers))} can"
    deed = f"lower {name}" if is_cp(climb) and climb.obstacle.is_descent else f"haul {name} up"
    if is_down(member) or member.status == "fallen":
        return f"{name} {'is down' if is_down(member) else 'has fallen'}, and {pull} {deed} with no roll."
    return f"{pull} {deed} with no roll, which is surer than the climb."


def release(climb: CpClimb, rescuer: CpMember, held: CpMember) -> str:
    return f"{name_of(held)} is on a safety line, and can be {hauled(climb)} once {name_of(rescuer)} lets go."


def get_free(climb: CpClimb, member: CpMember) -> str:
    rescuer = climb.partner_of(member) or member
    return f"{name_of(member)} cannot fall while {name_of(rescuer)} holds on, and is free again on gaining any CP."


def pace(member: CpMember, odds: Outlook) -> str:
    plan = f"{'on the rope, ' * odds.on_rope}keeping {odds.reserve:,} CP in reserve"
    return f"{name_of(member)} does better {plan}. {_chance(odds)}"


def retry(member: CpMember, odds: Outlook) -> str:
    return f"{name_of(member)} took no harm from that fall, and can try again. {_chance(odds)}"


def drop_pack(member: CpMember, odds: Outlook) -> str:
    return f"{name_of(member)} has a real chance only without their pack. {_chance(odds)}"


def go(climb: CpClimb, member: CpMember, role: Role, odds: Outlook | None) -> str:
    goes = "should go on" if member.rounds else "should set off"
    if role != "follows" and not member.rounds:
        goes = "is best placed to carry the rope up" if role == "leads" else "should go down last"
    goes += ", by the rope" * coming_pitch(climb, member).on_rope
    if comrade := climb.held_by(member.character_id):
        goes += f", holding {name_of(comrade)}"
    return f"{name_of(member)} {goes}." + (f" {_chance(odds)}" if odds else "")


def chances(member: AnyMember, odds: Outlook | None) -> str:
    if odds is None:
        return f"{name_of(member)} should go on."
    finishes = f"finishes {in_time(odds)} {rough_percent(odds.finished)} of the time"
    return f"{name_of(member)} {finishes}, and falls {rough_percent(odds.fell)}."


def _chance(odds: Outlook) -> str:
    if odds.is_hopeless:
        return "There is little hope of being in time, but they can still finish."
    finished, fell = rough_percent(odds.finished), rough_percent(odds.fell)
    return f"The chance of finishing {in_time(odds)} is {finished}, and of falling {fell}."


def check(climb: TgsClimb, member: TgsMember, leads: bool, odds: Outlook) -> str:
    chance = assess(check_for(climb, member)).chance
    fares = "needs no roll" if chance == 1 else f"makes a check {rough_percent(chance)} of the time"
    again = f" By trying again, {name_of(member)} {_gets_up(odds)}." if odds.finished - chance >= WORTHWHILE else ""
    return f"{name_of(member)}{' can carry the rope up for the others, and' * leads} {fares}.{again}"


def prepare(member: TgsMember, steps: Sequence[Preparation], odds: Outlook) -> str:
    return f"{name_of(member)} should first {deeds(steps)}, and then {_gets_up(odds)}."


def lantern(member: TgsMember, lead: TgsMember) -> str:
    return f"While waiting for the rope, {name_of(member)} can light a lantern for {name_of(lead)} to climb by."


def take_the_rope(member: TgsMember, odds: Outlook) -> str:
    return f"{name_of(member)} is the best one to carry the rope, and {_gets_up(odds)}."


def _gets_up(odds: Outlook) -> str:
    if odds.finished == odds.mean_rounds == 1:
        return "needs no roll"
    return f"gets up{' in time' * odds.horizon.is_timed} with a chance of {rough_percent(odds.finished)}"


def waiting(why: str) -> str:
    return f"The next move is someone else's. {why}"


def stuck_in_gurps(member: CpMember, odds: Outlook | None, patient: Outlook | None) -> str:
    name = name_of(member)
    if is_down(member):
        return f"{name} is down"
    if odds is None or patient is None or (odds.is_tedious and not odds.is_hopeless):
        return f"{name} would take too long"
    if patient.is_hopeless:
        return f"{name} has too little hope of finishing"
    if odds.fell > odds.finished:
        return f"{name} is likelier to fall than to finish{' in time' * odds.horizon.is_timed}"
    return (
        f"{name} has needed catching too often" if member.times_caught else f"{name} has little hope of being in time"
    )


def stuck_in_cairn(climb: AnyClimb, member: AnyMember) -> str:
    assert is_tgs(climb)
    if is_down(member):
        return f"{name_of(member)} is down"
    if is_impossible(climb, climb.member(member.character_id)):
        return f"{name_of(member)} cannot make this climb as things stand"
    return f"{name_of(member)} is likelier to fall than to get up"


def nothing_left(climb: AnyClimb, stuck: Sequence[str]) -> str:
    if all(each.status == "finished" for each in climb.members):
        return f"Everyone is {'down' if is_cp(climb) and climb.obstacle.is_descent else 'up'}, and the climb is over."
    fallen = listed(name_of(each) for each in climb.members if each.status == "fallen" and not is_lost(each))
    rest = f"{listed(stuck)}. It is for the table to say what happens next." if stuck else "Nobody is left climbing."
    return f"{rest} The GM can start {fallen} again." if fallen else rest
