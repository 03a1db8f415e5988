"""What play always keeps true, for checking a climb that arrives in a file."""

from collections.abc import Iterator

from handhold.rules.climb.party import UNDER_WAY, AnyClimb, CpClimb, CpMember, is_cp
from handhold.rules.climb.places import has_anchor


def flaws(climb: AnyClimb) -> Iterator[str]:
    if len({member.character_id for member in climb.members}) < max(1, len(climb.members)):
        yield "it needs one or more climbers, each with an id of their own"
    if climb.line_ft is not None and not (is_cp(climb) and has_anchor(climb)):
        yield "a line is fixed where none can be"
    for luck in climb.bad_luck:
        if not (is_cp(climb) and climb.find(luck.character_id) and {*luck.bad_rolls} <= {r.name for r in luck.rolls}):
            yield "Luck is on offer to nobody, or for a roll that was not made"
    if not all(0 <= number <= climb.round for number in (climb.clock_set_in, *(m.went_in for m in climb.members))):
        yield "something happened in a round that has not begun"
    for member in climb.members:
        if (member.status == "held") != (member.held_by is not None):
            yield "a climber is held by nobody, or has a holder without being held"
        if is_cp(climb):
            yield from _cp_flaws(climb, climb.member(member.character_id))
        elif member.status in ("falling", "held"):
            yield "a TGS climber is falling or held"


def _cp_flaws(climb: CpClimb, member: CpMember) -> Iterator[str]:
    obstacle, progress_ft = climb.obstacle, member.state.progress_ft
    if obstacle.height_ft is None or progress_ft > obstacle.height_ft:
        yield "it has no height, or a climber is past its end"
    if member.state.cp > member.climber.cp_cap:
        yield "a climber has more CP than their cap"
    if member.status in (UNDER_WAY if obstacle.is_end(progress_ft) else ("finished",)):
        yield "a climber's status does not fit their progress"
    if member.held_by:
        rescuer = climb.find(member.held_by.rescuer_id)
        if rescuer is None or rescuer.status not in ("climbing", "finished"):
            yield "a climber is held by someone who cannot hold them"
        if climb.held_by(member.held_by.rescuer_id) is not member:
            yield "a rescuer holds two comrades"
