"""One order on one stored climb: check it, play it, and give the new climb with its event."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from handhold.play.advice import advise_on_change
from handhold.play.caller import Caller
from handhold.play.documents import Document
from handhold.play.follow_through import play_through
from handhold.play.order import AnyOrder, Context, Narration, refused
from handhold.play.permissions import check_choices, is_for_the_gm, is_own, limit_reached, not_yours
from handhold.play.records import Archive, ClimbRecord, Event
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene, Scene
from handhold.rules.climb.undo import remember, stamp
from handhold.rules.refusals import Absent, Forbidden, Invalid, NotNow
from handhold.text.clock import countdown_lines
from handhold.text.party import aftermath
from handhold.text.standings import name_of


def perform(
    order: AnyOrder,
    record: ClimbRecord,
    caller: Caller,
    archive: Archive,
    advice: Callable[[AnyClimb, AnyScene], None] = advise_on_change,
) -> tuple[ClimbRecord, Event]:
    old, version = record.climb, record.version + 1
    member = _admit(order, record, caller)
    rolling = replace(order, seed=old.defaults.seed) if old.defaults.seed and order.seed is None else order
    scene = Scene(old, rolling.roller(old.place(member.character_id) if member else 0, record.version))
    narration = play_through(order, scene, Context(record, archive))
    if not narration.undone:
        advice(old, scene)

    touched = scene.touched | ({member.character_id} if member else set())
    new, undone = stamp(old, scene.climb, version, touched), narration.undone
    before = None if undone else remember(old, new)
    character_id = member.character_id if member else before.newcomer_id if before else None
    event = Event(
        climb_id=record.id,
        version=version,
        action=order.action,
        character_id=undone.character_id if undone else character_id,
        role=caller.role,
        actor=order.actor or caller.token_name,
        undoes=undone.version if undone else None,
        reason=order.reason,
        seed=rolling.seed,
        before=before,
        result=_result(old, scene, narration, character_id),
    )
    return replace(record, climb=new, version=version, undoable=undone.next_undoable if undone else version), event


def stale(record: ClimbRecord, member: AnyMember) -> NotNow:
    detail = f"Things have changed for {name_of(member)} since then, so nothing was played. Look again."
    return NotNow("stale_version", detail, current_version=record.version, current_climber_version=member.version)


def _admit(order: AnyOrder, record: ClimbRecord, caller: Caller) -> AnyMember | None:
    """Refuse the order unless it may be played, and give the climber whom it is about."""
    climb = record.climb
    check_choices(order, caller)
    # An order that names nobody in the climb is refused for that, and not for who gives it.
    with suppress(Invalid, Absent):
        member = order.subject(climb) if caller.character_ids is not None else None
        if member and order.system in (None, climb.system) and not is_own(order, climb, caller):
            raise not_yours(member)
    record.check_version(order.expected_version)
    member = order.subject(climb)
    if member and order.expected_climber_version not in (None, member.version):
        raise stale(record, member)
    if full := limit_reached(type(order), record.version, caller):
        raise NotNow("limit_reached", full)
    if order.system not in (None, climb.system):
        raise refused("wrong_system", climb, climb.members[0])
    if why := order.hindrance(climb):
        raise order.refusal(why, climb)
    if member and not caller.is_gm and is_for_the_gm(order, member):
        raise Forbidden("forbidden", f"{name_of(member)} is down, so only the GM may play them.")
    return member


def _result(old: AnyClimb, scene: AnyScene, narration: Narration, character_id: str | None) -> Document:
    lines = [*narration.lines, *aftermath(old, scene, character_id if narration.tells_position else None)]
    return {
        "summary": "\n".join([*lines, *narration.closing, *countdown_lines(scene.climb)]),
        "wounds": [],
        **narration.details,
        "rolls": scene.roller.rolls,
        "effects": scene.effects,
        "falls": scene.falls,
    }
