"""Each kind of order: refuse it if the rules do, and otherwise play it and tell what happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from handhold import limits
from handhold.rules.climb import falls, legal, roster
from handhold.rules.climb.catches import catch_comrade, catch_for
from handhold.rules.climb.checks import check_for, make_check
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene
from handhold.rules.climb.turns import move, round_for, take_turn
from handhold.rules.cp.catching import Catch
from handhold.rules.cp.round import Round
from handhold.rules.cp.spending import steps_left
from handhold.rules.refusals import Absent, Invalid, NotNow
from handhold.rules.tgs.values import Check
from handhold.schemas.documents import chosen
from handhold.text.cp import catch_lines, progress_line, round_lines, spending_line
from handhold.text.options import reason
from handhold.text.party import name_of
from handhold.text.tgs import check_lines

Order = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Told:
    """An action's own lines of summary, and the result that its stateless twin would give."""

    lines: tuple[str, ...] = ()
    result: object = None
    tells_position: bool = False


def member_named(climb: AnyClimb, character_id: str | None, field: str = "character_id") -> AnyMember:
    if character_id is None:
        if len(climb.members) == 1:
            return climb.members[0]
        raise Invalid.at(field, "invalid", f"Needed: this climb has several climbers, so say which with {field}.")
    member = climb.find(character_id)
    if member is None:
        raise Absent("not_found", f"No climber in this climb has that {field}.")
    return member


def _allow(climb: AnyClimb, member: AnyMember, action: legal.Action) -> None:
    _refuse(legal.hindrance(climb, member, action), climb, member)


def _refuse(why: legal.Hindrance | None, climb: AnyClimb, member: AnyMember, target: AnyMember | None = None) -> None:
    if why is not None:
        raise NotNow(why, reason(why, climb, member, target))


def _turn(scene: AnyScene, member: AnyMember, order: Order) -> Told:
    _allow(scene.climb, member, "turns")
    round_ = round_for(scene.climb, member, **chosen(order, Round))
    result = take_turn(scene, member, round_)
    return Told(tuple(round_lines(round_, result, scene.roller.rolls)), result, tells_position=True)


def _check(scene: AnyScene, member: AnyMember, order: Order) -> Told:
    _allow(scene.climb, member, "checks")
    check = check_for(scene.climb, member, **chosen(order, Check))
    result = make_check(scene, member, check)
    return Told(tuple(check_lines(check, result, scene.roller.rolls)), result, tells_position=True)


def _move(scene: AnyScene, member: AnyMember, order: Order) -> Told:
    climb, name, before = scene.climb, name_of(member), member.state
    _allow(climb, member, "moves")
    pace = legal.spending_pace(climb, member)
    steps = min(order["steps"], steps_left(climb.obstacle, pace, before.progress_ft) or order["steps"])
    _refuse("not_enough_cp" if steps > legal.most_steps(climb, member) else None, climb, member)
    move(scene, member, steps)
    after = scene.member(member.character_id).state
    went = progress_line(name, climb.obstacle, after.progress_ft - before.progress_ft, after.progress_ft)
    return Told((went, spending_line(name, before.cp - after.cp, after.cp, pace)), tells_position=True)


def _catch(scene: AnyScene, rescuer: AnyMember, order: Order) -> Told:
    climb = scene.climb
    _refuse("wrong_system" if climb.system != "cp" else None, climb, rescuer)
    if not climb.fallers and "faller_id" not in order:
        raise NotNow("not_falling", "Nobody is falling.")
    among = climb if "faller_id" in order else replace(climb, members=tuple(climb.fallers))
    faller = member_named(among, order.get("faller_id"), "faller_id")
    by_rope = climb.defaults.roped and legal.catch_hindrance(climb, rescuer, faller, "one_hand") is not None
    grip = order.get("grip", "rope" if by_rope else "one_hand")
    _refuse(legal.catch_hindrance(climb, rescuer, faller, grip), climb, rescuer, faller)
    catch = catch_for(climb, rescuer, **chosen(order, Catch))
    result = catch_comrade(scene, rescuer, faller, grip, catch)
    whom = f"{name_of(faller)} {'on the rope' if grip == 'rope' else 'by hand'}"
    return Told(tuple(catch_lines(catch, result, scene.roller.rolls, whom)), result)


def _landing(scene: AnyScene, member: AnyMember, _order: Order) -> Told:
    _allow(scene.climb, member, "landings")
    falls.let_land(scene, member.character_id)
    return Told((f"Nobody catches {name_of(member)}.",))


def _release(scene: AnyScene, member: AnyMember, _order: Order) -> Told:
    _allow(scene.climb, member, "releases")
    falls.release(scene, member.character_id)
    return Told()


def _withdrawal(scene: AnyScene, member: AnyMember, _order: Order) -> Told:
    _allow(scene.climb, member, "withdrawals")
    roster.withdraw(scene, member)
    return Told()


def _entry(scene: AnyScene, member: AnyMember, _order: Order) -> Told:
    if scene.climb.find(member.character_id):
        _allow(scene.climb, member, "entries")
    elif len(scene.climb.members) >= limits.PARTY:
        raise NotNow("limit_reached", f"A climb holds at most {limits.PARTY} climbers.")
    roster.enter(scene, member)
    return Told()


ORDERS: dict[legal.Action, Callable[[AnyScene, AnyMember, Order], Told]] = {
    "turns": _turn,
    "checks": _check,
    "moves": _move,
    "catches": _catch,
    "landings": _landing,
    "releases": _release,
    "withdrawals": _withdrawal,
    "entries": _entry,
}
