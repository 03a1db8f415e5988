"""Records, climbs and events as one caller sees them."""

from collections.abc import Sequence

from handhold.odds.tgs.party import next_up
from handhold.play.caller import Caller
from handhold.play.documents import Document, as_fields, iso_timestamp, value_document
from handhold.play.records import CampaignRecord, ClimbRecord, Event, ObstacleRecord, Record, SystemsRecord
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
from handhold.text.party import name_of
from handhold.text.standings import house_rules, standings

# A member has all of these, and those of the other system are null.
_BY_SYSTEM = dict.fromkeys(("state", "altitude_ft", "figures", "section", "safety_line", "tethered"))


def show_campaign(campaign: CampaignRecord) -> Document:
    return as_fields(campaign) | {"created_at": iso_timestamp(campaign.created_at)}


def show_heading(record: Record) -> Document:
    return {
        "id": record.id,
        "name": record.name,
        "external_id": record.external_id,
        "version": record.version,
        "created_at": iso_timestamp(record.created_at),
    }


def show_record(record: SystemsRecord[object, object]) -> Document:
    shown = show_heading(record) | {"tgs": value_document(record.tgs), "cp": value_document(record.cp)}
    if isinstance(record, ObstacleRecord):
        given = as_fields(record.terms).items() if record.terms else ()
        shown["terms"] = {name: value for name, value in given if value is not None} or None
    return shown


def show_climb(record: ClimbRecord, caller: Caller, remarks: Sequence[str] = ()) -> Document:
    """`remarks` are further lines for its summary."""
    climb, whose_turn = record.climb, next_up(record.climb)
    sections = [_show_pitch(pitch, climb) for pitch in pitches(climb.obstacle)] if is_cp(climb) else []
    return {
        **show_heading(record),
        "summary": "\n".join([standings(record.name, climb), *remarks]),
        "channel": record.channel,
        "started_by": record.started_by,
        "system": climb.system,
        "status": climb.status,
        "hidden": record.hidden,
        "defaults": _show_defaults(climb.defaults, climb.system, caller) | {"deadline": rounds_left(climb)},
        "house_rules": house_rules(climb),
        "round": climb.round,
        "threat_ft": threat_ft(climb),
        "obstacle_id": record.obstacle_id,
        "obstacle": value_document(climb.obstacle),
        "sections": sections,
        "line_ft": climb.line_ft,
        "next_up": whose_turn.character_id if whose_turn else None,
        "descending": is_cp(climb) and climb.obstacle.is_descent,
        "climbers": [_show_member(climb, member, caller) for member in climb.members],
    }


def show_event(event: Event, caller: Caller) -> Document:
    # An adjustment's warnings say what the GM could do about them.
    result = {name: value for name, value in event.result.items() if caller.is_gm or name != "warnings"}
    return {
        "version": event.version,
        "action": event.action,
        "character_id": event.character_id,
        "role": event.role,
        "actor": event.actor,
        "at": iso_timestamp(event.at),
        "result": result,
        "undoes": event.undoes,
        "back_to": event.back_to,
        "digest": event.digest,
        **({"reason": event.reason, "seed": event.seed} if caller.is_gm else {}),
    }


def _show_member(climb: AnyClimb, member: AnyMember, caller: Caller) -> Document:
    character_id = member.character_id
    comrade = climb.held_by(character_id)
    shown: Document = {
        "character_id": character_id,
        "name": member.climber.name or name_of(member),
        "climber": value_document(member.climber),
        "version": member.version,
        "status": member.status,
        **_BY_SYSTEM,
        "hazards": member.hazards,
        "luck_left": 0,
        "held_by": member.held_by,
        "holding": comrade.character_id if comrade else None,
        "last_fall": member.last_fall,
        "last_consequence": member.last_consequence,
        "entered_by": member.entered_by,
        "damage": member.damage,
        "fatigue": member.fatigue,
        "health_left": health_left(member),
        "down": is_down(member),
        "overtaken": member.overtaken,
        "rounds": member.rounds,
        "seconds": member.seconds,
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
    return {
        "index": pitch.index,
        "name": pitch.name,
        "start_ft": pitch.start_ft,
        "end_ft": pitch.end_ft,
        "ledge": pitch.ledge,
        "on_rope": pitch.on_rope,
        "figures": pitch.figures(),
        "step_ft": pace.step_ft,
        "seconds": pace.seconds,
    }


def _show_defaults(defaults: Defaults | OwnDefaults, system: System, caller: Caller) -> Document:
    shown = {name: value for name, value in as_fields(defaults).items() if name in DEFAULTS_OF[system]}
    if not caller.is_gm:
        shown.pop("seed", None)
    return shown
