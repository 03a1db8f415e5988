"""A member's TGS check, and what it leaves behind."""

from dataclasses import replace
from typing import Any

from handhold.rules.climb.party import TgsClimb, TgsMember
from handhold.rules.climb.scene import TgsScene
from handhold.rules.climb.wounds import health_left
from handhold.rules.tgs.check import CheckResult, resolve_check
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.rope import fixes_rope, on_rope
from handhold.rules.tgs.values import Check


def check_for(climb: TgsClimb, member: TgsMember, **options: Any) -> Check:
    """The check that `member` would make now. The options override the defaults."""
    usual = Check(
        replace(member.climber, strength=health_left(member)) if member.damage else member.climber,
        climb.obstacle,
        hurried=climb.defaults.hurried and not member.unhurried,
        tethered=member.defaults.tethered,
        variant=climb.defaults.variant,
        rope_holds=climb.defaults.rope_holds,
    )
    return on_rope(replace(usual, **options), member.status != "finished" and is_rope_up(climb))


def is_rope_up(climb: TgsClimb) -> bool:
    return any(fixes_rope(member.climber, member.status == "finished") for member in climb.members)


def is_impossible(climb: TgsClimb, member: TgsMember, **options: Any) -> bool:
    """As things stand."""
    return assess(check_for(climb, member, **options)).resolution == "impossible"


def make_check(scene: TgsScene, member: TgsMember, check: Check) -> CheckResult:
    character_id, climber = member.character_id, member.climber
    result, was_rope_up = resolve_check(check, scene.roller), is_rope_up(scene.climb)
    scene.adopt(
        character_id,
        rounds=member.rounds + (result.resolution != "impossible"),
        last_turn=scene.climb.next_turn,
        unhurried=member.unhurried and result.resolution == "impossible",
        last_consequence=result.consequence or member.last_consequence,
        damage=member.damage + ((result.consequence and result.consequence.damage) or 0),
    )
    if result.success:
        scene.change("finished", character_id, status="finished")
    if fixes_rope(climber, result.success) and not was_rope_up:
        scene.change("rope_fixed", character_id)
    if result.consequence and result.consequence.fatigue:
        gain_fatigue(scene, character_id, result.consequence.fatigue)
    if result.consequence and result.consequence.ends_climb:
        scene.change("fallen", character_id, status="fallen")
    return result


def gain_fatigue(scene: TgsScene, character_id: str, slots: int) -> None:
    member = scene.member(character_id)
    scene.change("fatigued", character_id, climber=member.climber.fatigued(slots), fatigue=member.fatigue + slots)
