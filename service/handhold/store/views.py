"""A climb as one caller sees it, with what they may do now."""

from typing import Any

from handhold import limits
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.legal import CLOSING, FOR_THE_GM, Action, Option, options, own_rolls
from handhold.rules.climb.party import DEFAULTS_OF, AnyClimb, AnyMember
from handhold.schemas.documents import Document, spread, value_document
from handhold.store import rows
from handhold.store.visit import Visit
from handhold.text.options import label
from handhold.text.party import name_of


def limit_reached(visit: Visit, version: int, action: Action) -> str | None:
    """Why a climb at `version` has no room for `action`; None if it has."""
    if action in CLOSING:
        return None
    if version >= limits.EVENTS:
        return f"A climb holds at most {limits.EVENTS:,} events. Withdraw its climbers, and start another."
    if not visit.has_log_room:
        return f"A campaign's logs hold at most {limits.LOG_BYTES // limits.MB} MB. Export it, and delete old climbs."
    return None


def show_climb(visit: Visit, row: rows.Row, climb: AnyClimb, version: int, undoable: int | None) -> Document:
    is_cp = climb.system == "cp"
    guard = {"undoes": undoable, "expected_version": version}
    undo = {"action": "undo", "label": "Undo", "body": guard, "cost_cp": 0, "rolls": []}
    return {
        **rows.heading(row),
        "version": version,
        "system": climb.system,
        "status": climb.status,
        "hidden": row.hidden,
        "defaults": _defaults(visit, climb, climb.defaults),
        "obstacle_id": row.obstacle_id,
        "obstacle": value_document(climb.obstacle),
        "obstacle_figures": climb.obstacle.figures() if is_cp else None,
        "descending": is_cp and climb.obstacle.is_descent,
        "climbers": [_show_member(visit, climb, member, version) for member in climb.members],
        "actions": [undo] if undoable and _may(visit, version, "undo") else [],
    }


def _show_member(visit: Visit, climb: AnyClimb, member: AnyMember, version: int) -> Document:
    is_cp, comrade = climb.system == "cp", climb.held_by(member.character_id)
    allowed = [option for option in options(climb, member) if _may(visit, version, option.action)]
    return {
        "character_id": member.character_id,
        "name": member.climber.name or name_of(member),
        "climber": value_document(member.climber),
        "version": member.version,
        "status": member.status,
        "state": member.state if is_cp else None,
        "altitude_ft": _altitude_ft(climb, member) if is_cp else None,
        "figures": member.climber.figures(climb.defaults.combat, member.defaults.skill_modifier) if is_cp else None,
        "tethered": None if is_cp else check_for(climb, member).tethered,
        "held_by": member.held_by,
        "holding": comrade and comrade.character_id,
        "rounds": member.rounds,
        "seconds": member.seconds,
        "defaults": _defaults(visit, climb, member.defaults),
        "actions": [_offer(visit, climb, member, option) for option in allowed],
    }


def _altitude_ft(climb: AnyClimb, member: AnyMember) -> int:
    return 0 if member.status == "fallen" else int(climb.obstacle.altitude_ft(member.state.progress_ft))


def _may(visit: Visit, version: int, action: Action) -> bool:
    return (visit.is_gm or action not in FOR_THE_GM) and limit_reached(visit, version, action) is None


def _offer(visit: Visit, climb: AnyClimb, member: AnyMember, option: Option) -> Document:
    body: Document = {"character_id": member.character_id, "expected_climber_version": member.version}
    rolls = own_rolls(member, option.action) if visit.is_gm or visit.players_roll_dice else {}
    offer = {
        "action": option.action,
        "label": label(climb, member, option),
        "body": body,
        "cost_cp": option.cost_cp,
        "rolls": [{"name": name, "dice": str(dice)} for name, dice in rolls.items()],
    }
    if option.action == "catches":
        body |= {"faller_id": option.faller_id, "grip": option.grip}
    if option.action == "moves":
        body["steps"] = 1
        offer["most_steps"] = option.most_steps
    return offer


def _defaults(visit: Visit, climb: AnyClimb, defaults: Any) -> Document:
    names = DEFAULTS_OF[climb.system]
    return {
        name: value for name, value in spread(defaults).items() if name in names and (visit.is_gm or name != "seed")
    }
