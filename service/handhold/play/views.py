"""Records, climbs and events as one caller sees them."""

from collections.abc import Sequence

from handhold.odds.tgs.party import next_up
from handhold.play.caller import Caller
from handhold.play.documents import Document, as_fields, show, value_document
from handhold.play.records import ClimbRecord, Event, ObstacleRecord, SystemsRecord
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.clock import rounds_left, threat_ft
from handhold.rules.climb.luck import luck_left
from handhold.rules.climb.party import (
    DEFAULTS_OF,
    AnyClimb,
    AnyMember,
    CpClimb,
    CpMember,
    Defaults,
    OwnDefaults,
    System,
    is_cp,
    is_tgs,
)
from handhold.rules.climb.places import coming_pitch, is_on_safety_line, standing_ft
from handhold.rules.climb.wounds import health_left, is_down
from handhold.rules.cp.pitches import Pitch, pitches
from handhold.text.standings import house_rules, name_of, standings

# A member has all of these, and those of the other system are null.
_BY_SYSTEM = dict.fromkeys(("state", "altitude_ft", "figures", "section", "safety_line", "tethered"))


def show_record(record: SystemsRecord[object, object]) -> Document:
    shown = show(record) | {"tgs": value_document(record.tgs), "cp": value_document(record.cp)}
    if isinstance(record, ObstacleRecord):
        given = as_fields(record.terms).items() if record.terms else ()
        shown["terms"] = {name: value for name, value in given if value is not None} or None
    return shown


def show_climb(record: ClimbRecord, caller: Caller, remarks: Sequence[str] = ()) -> Document:
    """`remarks` are further lines for its summary."""
    climb, whose_turn = record.climb, next_up(record.climb)
    sections = [_show_pitch(pitch, climb) for pitch in pitches(climb.obstacle)] if is_cp(climb) else []
    return {
        **show(record),
        **show(climb),
        "summary": "\n".join([standings(record.name, climb), *remarks]),
        "system": climb.system,
        "status": climb.status,
        "defaults": _show_defaults(climb.defaults, climb.system, caller) | {"deadline": rounds_left(climb)},
        "house_rules": house_rules(climb),
        "threat_ft": threat_ft(climb),
        "obstacle": value_document(climb.obstacle),
        "sections": sections,
        "next_up": whose_turn.character_id if whose_turn else None,
        "descending": is_cp(climb) and climb.obstacle.is_descent,
        "climbers": [_show_member(climb, member, caller) for member in climb.members],
    }


def show_event(event: Event, caller: Caller) -> Document:
    # An adjustment's warnings say what the GM could do about them.
    result = {name: value for name, value in event.result.items() if caller.is_gm or name != "warnings"}
    private = {"reason": event.reason, "seed": event.seed} if caller.is_gm else {}
    return show(event) | {"result": result, "digest": event.digest, **private}


def _show_member(climb: AnyClimb, member: AnyMember, caller: Caller) -> Document:
    character_id = member.character_id
    comrade = climb.held_by(character_id)
    shown = show(member) | {
        "name": member.climber.name or name_of(member),
        "climber": value_document(member.climber),
        **_BY_SYSTEM,
        "luck_left": 0,
        "holding": comrade.character_id if comrade else None,
        "health_left": health_left(member),
        "down": is_down(member),
        "defaults": _show_defaults(member.defaults, climb.system, caller),
    }
    if is_cp(climb):
        shown |= _show_cp_member(climb, climb.member(character_id))
    elif is_tgs(climb):
        shown["tethered"] = check_for(climb, climb.member(character_id)).tethered
    return shown


def _show_cp_member(climb: CpClimb, member: CpMember) -> Document:
    is_done = member.status in ("finished", "withdrawn")
    return {
        "state": member.state,
        "altitude_ft": climb.obstacle.altitude_ft(standing_ft(climb, member)),
        "figures": member.climber.figures(climb.defaults.combat, member.skill_modifier),
        "section": None if is_done else _show_pitch(coming_pitch(climb, member), climb),
        "safety_line": is_on_safety_line(climb, member),
        "luck_left": luck_left(climb, member),
    }


def _show_pitch(pitch: Pitch, climb: CpClimb) -> Document:
    pace = pitch.pace(climb.defaults.combat)
    return show(pitch) | {"figures": pitch.figures(), "step_ft": pace.step_ft, "seconds": pace.seconds}


def _show_defaults(defaults: Defaults | OwnDefaults, system: System, caller: Caller) -> Document:
    shown = {name: value for name, value in as_fields(defaults).items() if name in DEFAULTS_OF[system]}
    if not caller.is_gm:
        shown.pop("seed", None)
    return shown
