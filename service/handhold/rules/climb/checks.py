"""A member's TGS check, and what it leaves behind."""

from dataclasses import replace
from typing import Any

from handhold.rules.climb.party import Member, TgsClimb
from handhold.rules.climb.scene import Scene
from handhold.rules.tgs.check import CheckResult, resolve_check
from handhold.rules.tgs.rope import fixes_rope, on_rope
from handhold.rules.tgs.values import Check, TgsClimber, TgsObstacle


def check_for(climb: TgsClimb, member: Member[TgsClimber], **chosen: Any) -> Check:
    """The check that `member` would make now. `chosen` overrides the defaults."""
    defaults = climb.defaults
    options = {"hurried": defaults.hurried, "variant": defaults.variant, "tethered": member.defaults.tethered, **chosen}
    comrades = (other for other in climb.members if other.character_id != member.character_id)
    rope_fixed = any(fixes_rope(other.climber, other.status == "finished") for other in comrades)
    return on_rope(Check(member.climber, climb.obstacle, **options), rope_fixed)


def make_check(scene: Scene[TgsClimber, TgsObstacle], member: Member[TgsClimber], check: Check) -> CheckResult:
    character_id, climber = member.character_id, member.climber
    result = resolve_check(check, scene.roller)
    scene.adopt(character_id, rounds=member.rounds + (result.resolution != "impossible"))
    if result.success:
        scene.change("finished", character_id, status="finished")
    if fixes_rope(climber, result.success):
        scene.change("rope_fixed", character_id)
    if result.consequence and result.consequence.code == "setback":
        scene.change("fatigued", character_id, climber=replace(climber, empty_slots=max(0, climber.empty_slots - 1)))
    if result.consequence and result.consequence.ends_climb:
        scene.change("fallen", character_id, status="fallen")
    return result
