"""A member's TGS check, and what it leaves behind."""

from dataclasses import replace

from handhold.rules.climb.party import TgsClimb, TgsMember
from handhold.rules.climb.scene import TgsScene
from handhold.rules.tgs.check import CheckResult, resolve_check
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.rope import fixes_rope, on_rope
from handhold.rules.tgs.values import Check, Variant


def check_for(
    climb: TgsClimb,
    member: TgsMember,
    *,
    hurried: bool | None = None,
    tethered: bool | None = None,
    variant: Variant | None = None,
    rope_holds: bool | None = None,
) -> Check:
    """The check that `member` would make now. The options override the defaults."""
    check = Check(
        member.climber,
        climb.obstacle,
        hurried=climb.defaults.hurried if hurried is None else hurried,
        tethered=member.defaults.tethered if tethered is None else tethered,
        variant=variant or climb.defaults.variant,
        rope_holds=climb.defaults.rope_holds if rope_holds is None else rope_holds,
    )
    comrades = (other for other in climb.members if other.character_id != member.character_id)
    return on_rope(check, any(fixes_rope(other.climber, other.status == "finished") for other in comrades))


def is_impossible(climb: TgsClimb, member: TgsMember) -> bool:
    """As things stand."""
    return assess(check_for(climb, member)).resolution == "impossible"


def make_check(scene: TgsScene, member: TgsMember, check: Check) -> CheckResult:
    character_id, climber = member.character_id, member.climber
    result = resolve_check(check, scene.roller)
    scene.adopt(
        character_id,
        rounds=member.rounds + (result.resolution != "impossible"),
        last_turn=scene.climb.next_turn,
        last_consequence=result.consequence or member.last_consequence,
        damage=member.damage + ((result.consequence and result.consequence.damage) or 0),
    )
    if result.success:
        scene.change("finished", character_id, status="finished")
    if fixes_rope(climber, result.success):
        scene.change("rope_fixed", character_id)
    if result.consequence and result.consequence.fatigue:
        empty_slots = max(0, climber.empty_slots - result.consequence.fatigue)
        scene.change("fatigued", character_id, climber=replace(climber, empty_slots=empty_slots))
    if result.consequence and result.consequence.ends_climb:
        scene.change("fallen", character_id, status="fallen")
    return result
