"""Picking the plans of the climbers who leave that to the service."""

from collections.abc import Collection
from dataclasses import replace

from handhold.odds.coming import coming
from handhold.odds.plans import advised_plans
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene, CpScene, is_cp_scene
from handhold.rules.refusals import Invalid


def advise(scene: AnyScene, only_ids: Collection[str] | None = None) -> None:
    """For every advised climber who is under way, or only for some of them."""
    if is_cp_scene(scene):
        advised = [each for each in scene.climb.members if each.defaults.advised]
        wanted = [each for each in advised if only_ids is None or each.character_id in only_ids]
        # The odds of one who is held depend on their rescuer's plan, so that is picked first.
        for status in ("climbing", "held"):
            if ids := [each.character_id for each in wanted if each.status == status]:
                _pick_plans(scene, ids)


def advise_on_change(old: AnyClimb, scene: AnyScene) -> None:
    """For those whose grasp or hazard has just begun or ended."""
    new = scene.climb
    changed = [
        now.character_id
        for was, now in zip(old.members, new.members, strict=False)
        if now.defaults.advised and _passing(old, was) != _passing(new, now)
    ]
    if changed:
        advise(scene, changed)


def _passing(climb: AnyClimb, member: AnyMember) -> object:
    return member.held_by, climb.held_by(member.character_id) is None, len(member.hazards)


def _pick_plans(scene: CpScene, ids: list[str]) -> None:
    climb = scene.climb
    try:
        plans = advised_plans([coming(climb, climb.member(each)) for each in ids], climb.defaults.deadline)
    except Invalid as refusal:
        if refusal.code != "too_much_work":
            raise
        # Advice is never worth refusing an action for. The plans stay as they were, and the summary says so.
        for character_id in ids:
            scene.change("unadvised", character_id)
        return
    for member, plan in zip(map(climb.member, ids), plans, strict=True):
        defaults = replace(member.defaults, reserve=plan.reserve, on_rope=plan.on_rope)
        if defaults != member.defaults:
            scene.change("advised", member.character_id, defaults=defaults)
