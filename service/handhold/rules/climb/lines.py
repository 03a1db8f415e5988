"""Letting down a rope, and hauling a comrade up it or lowering them."""

from collections.abc import Sequence
from dataclasses import replace

from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import CpClimb, CpMember
from handhold.rules.climb.places import is_on_ledge, standing_ft
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.turns import arrive
from handhold.rules.climb.wounds import is_down
from handhold.rules.cp.hauling import haul_seconds, lift_lb
from handhold.rules.cp.pitches import is_on_line, is_rope_down, rope_on
from handhold.rules.cp.state import State


def line_hindrance(climb: CpClimb, member: CpMember) -> Hindrance | None:
    if why := _rope_hindrance(climb):
        return why
    obstacle, progress_ft = climb.obstacle, member.state.progress_ft
    is_at_top = progress_ft == obstacle.top_ft
    if member.status != "climbing" and not (member.status == "finished" and is_at_top):
        return "not_climbing"
    if not (is_at_top or is_on_ledge(climb, member)):
        return "no_footing"
    is_highest = climb.line_ft is None or obstacle.altitude_ft(progress_ft) > obstacle.altitude_ft(climb.line_ft)
    return None if is_highest else "line_fixed"


def fix_line(scene: CpScene, member: CpMember) -> None:
    scene.climb = replace(scene.climb, line_ft=member.state.progress_ft)
    scene.change("line_fixed", member.character_id, spending=None)


def on_rope_hindrance(climb: CpClimb, member: CpMember) -> Hindrance | None:
    return _reach_hindrance(climb, member) or ("already_a_rope" if is_rope_down(climb.obstacle) else None)


def at_the_line(climb: CpClimb) -> list[CpMember]:
    """Those who stand there, and are fit to pull."""
    standing = (member for member in climb.members if member.status in ("climbing", "finished"))
    return [member for member in standing if member.state.progress_ft == climb.line_ft and not is_down(member)]


def haulers_of(climb: CpClimb, member: CpMember) -> list[CpMember]:
    """Everyone who could pull. On a descent the one who is lowered may be standing at the line too."""
    return [each for each in at_the_line(climb) if each.character_id != member.character_id]


def haul_hindrance(climb: CpClimb, member: CpMember, haulers: Sequence[CpMember]) -> Hindrance | None:
    if why := _rope_hindrance(climb) or _reach_hindrance(climb, member):
        return why
    if member.status not in ("climbing", "fallen"):
        return "not_climbing"
    if climb.held_by(member.character_id):
        return "holding_comrade"
    if not haulers:
        return "nobody_at_line"
    if member in haulers:
        return "own_hauler"
    if any(hauler not in at_the_line(climb) for hauler in haulers):
        return "not_at_line"
    return "too_heavy" if member.climber.weight_lb > lift_of(haulers) else None


def lift_of(haulers: Sequence[CpMember]) -> int:
    # The rounding only clears the error of adding floats.
    return int(round(sum(lift_lb(hauler.climber) for hauler in haulers), 6))


def haul_ft(climb: CpClimb, member: CpMember) -> int:
    """One who fell past every ledge is hauled from the bottom of the drop."""
    assert climb.line_ft is not None
    start_ft = standing_ft(climb, member)
    if climb.obstacle.is_descent:
        return climb.obstacle.altitude_ft(start_ft)
    return climb.line_ft - start_ft + (climb.obstacle.drop_ft if member.status == "fallen" and not start_ft else 0)


def haul_rounds(climb: CpClimb, member: CpMember) -> int:
    round_seconds = rope_on(climb.obstacle).pace(climb.defaults.combat).seconds
    return max(1, -(-haul_seconds(haul_ft(climb, member)) // round_seconds))


def haul(scene: CpScene, member: CpMember, haulers: Sequence[CpMember]) -> None:
    obstacle = scene.climb.obstacle
    end_ft = obstacle.height_ft if obstacle.is_descent else scene.climb.line_ft
    assert end_ft is not None
    seconds = haul_seconds(haul_ft(scene.climb, member))
    for each in (*haulers, member):
        scene.adopt(each.character_id, seconds=each.seconds + seconds, spending=None)
    scene.change("hauled", member.character_id, status="climbing", state=State(progress_ft=end_ft))
    arrive(scene, member.character_id)


def _reach_hindrance(climb: CpClimb, member: CpMember) -> Hindrance | None:
    if climb.line_ft is None:
        return "no_line"
    return None if is_on_line(climb.obstacle, standing_ft(climb, member), climb.line_ft) else "not_below_line"


def _rope_hindrance(climb: CpClimb) -> Hindrance | None:
    if not climb.defaults.has_rope:
        return "no_rope"
    return "someone_falling" if climb.fallers else None
