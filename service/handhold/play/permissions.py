"""What a caller may order, whatever the state of the climb."""

from dataclasses import fields

from handhold import limits
from handhold.play.caller import Caller
from handhold.play.order import AnyOrder
from handhold.rules.climb.legal import PLAYERS_ROLLS
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.wounds import is_down
from handhold.rules.refusals import Forbidden
from handhold.text.standings import name_of

_ANYONE_CHOOSES = ("character_id", "expected_version", "expected_climber_version", "dice", "actor", "entropy")


def check_choices(order: AnyOrder, caller: Caller) -> None:
    if caller.is_gm:
        return
    for each in fields(order):
        if each.name not in (*_ANYONE_CHOOSES, *order.players_choose) and getattr(order, each.name) != each.default:
            detail = f"Only the GM may choose '{each.name}'. Leave it out, and the climb's default is used."
            raise _gm_only(each.name, detail)
    for name in order.dice:
        if name not in PLAYERS_ROLLS:
            raise _gm_only(f"dice.{name}", f"Only the GM may supply the '{name}' roll.")
        if not caller.may_roll:
            raise _gm_only(f"dice.{name}", "The server rolls for players, unless the GM sets players_roll_dice.")


def limit_reached(action: type[AnyOrder], version: int, caller: Caller) -> str | None:
    """Why a climb at `version` has no room for the action; None if it has."""
    if action.closes:
        return None
    if version >= limits.EVENTS:
        return f"A climb holds at most {limits.EVENTS:,} events. Withdraw its climbers, and start another."
    if not caller.has_log_room:
        return f"A campaign's logs hold at most {limits.LOG_BYTES // limits.MB} MB. Export it, and delete old climbs."
    return None


def may_order(action: type[AnyOrder], version: int, caller: Caller) -> bool:
    return (caller.is_gm or not action.for_gm) and limit_reached(action, version, caller) is None


def is_for_the_gm(order: AnyOrder, member: AnyMember | None) -> bool:
    return order.for_gm or (order.exerts and member is not None and is_down(member))


def is_own(order: AnyOrder, climb: AnyClimb, caller: Caller) -> bool:
    return caller.character_ids is None or any(caller.plays(each.character_id) for each in order.agents(climb))


def not_yours(member: AnyMember) -> Forbidden:
    return Forbidden("forbidden", f"This token is for other climbers, and cannot act for {name_of(member)}.")


def _gm_only(field: str, detail: str) -> Forbidden:
    return Forbidden("forbidden", detail, errors={field: [detail]})
