"""Spending a go on firm footing to make the climb easier."""

from dataclasses import replace
from typing import Literal

from handhold.rules.climb.checks import is_rope_up
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyClimb, AnyMember, TgsClimb, TgsMember, is_cp, is_tgs
from handhold.rules.climb.scene import AnyScene, TgsScene, is_cp_scene, is_tgs_scene
from handhold.rules.climb.wounds import is_lost
from handhold.rules.cp.climber import CpClimber
from handhold.rules.tgs.changes import changed
from handhold.rules.tgs.values import Check

Preparation = Literal["drop_pack", "shed_armor", "light_lantern", "carry_rope", "stop_hurrying"]


def preparation_hindrance(climb: AnyClimb, member: AnyMember, what: Preparation) -> Hindrance | None:
    if climb.fallers:
        return "someone_falling"
    if member.status != "climbing":
        return "not_climbing"
    if is_cp(climb):
        if climb.obstacle.can_fall_from(member.state.progress_ft):
            return "not_on_footing"
        changes_something = what == "drop_pack" and climb.member(member.character_id).climber.encumbrance > 0
    else:
        assert is_tgs(climb)
        own = climb.member(member.character_id)
        if what == "carry_rope":
            changes_something = not own.climber.carries_rope and rope_carrier(climb) is not None
        else:
            changes_something = changed(_unprepared(climb, own), what) != _unprepared(climb, own)
    return None if changes_something else "nothing_to_prepare"


def rope_carrier(climb: TgsClimb) -> TgsMember | None:
    """One who has a rope at the start, while none is up. One who has fallen will not be needing theirs."""
    carriers = [each for each in climb.members if each.climber.carries_rope and _is_at_start(each)]
    return None if is_rope_up(climb) else min(carriers, key=lambda each: each.status == "climbing", default=None)


def prepare(scene: AnyScene, character_id: str, what: Preparation) -> None:
    if is_cp_scene(scene):
        scene.change("prepared", character_id, climber=unencumbered(scene.member(character_id).climber), spending=None)
    elif is_tgs_scene(scene):
        _prepare_check(scene, scene.member(character_id), what)


def unencumbered(climber: CpClimber) -> CpClimber:
    return replace(climber, encumbrance=0)


def _prepare_check(scene: TgsScene, member: TgsMember, what: Preparation) -> None:
    character_id = member.character_id
    if what == "carry_rope":
        carrier = rope_carrier(scene.climb)
        assert carrier is not None
        scene.adopt(carrier.character_id, climber=replace(carrier.climber, carries_rope=False))
        scene.change("prepared", character_id, carrier.character_id, climber=replace(member.climber, carries_rope=True))
        return
    check = changed(_unprepared(scene.climb, member), what)
    scene.climb = replace(scene.climb, obstacle=check.obstacle)
    scene.change("prepared", character_id, climber=check.climber, unhurried=member.unhurried or what == "stop_hurrying")


def _unprepared(climb: TgsClimb, member: TgsMember) -> Check:
    return Check(member.climber, climb.obstacle, climb.defaults.hurried and not member.unhurried)


def _is_at_start(member: TgsMember) -> bool:
    return member.status in ("climbing", "fallen") and not is_lost(member)
