"""Picking the plans of the climbers who leave that to the service."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace

from handhold.odds.outlook import WORTHWHILE
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.clock import goes_left
from handhold.rules.climb.party import STILL_ON, AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene, is_cp_scene

# A table could not follow a new plan in every round, so advice looks again only when so many are left.
_MARKS = (2, 4, 6, 9, 12, 16, 24, 40)


def advise(scene: AnyScene, only_ids: Collection[str] | None = None, least_gain: float = 0) -> None:
    """For every advised climber who is under way, or only for some of them."""
    if not is_cp_scene(scene):
        return
    # The odds of one who is held depend on their rescuer's plan, so that is picked first.
    for status in STILL_ON:
        ahead = gurps(scene.climb)
        for member in ahead.climb.members:
            is_wanted = only_ids is None or member.character_id in only_ids
            if not (is_wanted and member.defaults.advised and member.status == status):
                continue
            plan = ahead.advised(member)
            if plan is None:
                # Advice is never worth refusing an action for. The plan stays as it was, and the summary says so.
                scene.plan("unadvised", member.character_id, member.defaults)
                continue
            kept = ahead.own(member, plan.horizon) if least_gain else None
            defaults = replace(member.defaults, reserve=plan.reserve, on_rope=plan.on_rope)
            if defaults != member.defaults and (kept is None or plan.finished - kept.finished >= least_gain):
                scene.plan("advised", member.character_id, defaults)


def advise_on_change(old: AnyClimb, scene: AnyScene) -> None:
    """For those whose grasp or hazard has just begun or ended, and for those whose time is running short."""
    new = scene.climb
    pairs = [(was, now) for was, now in zip(old.members, new.members, strict=False) if now.defaults.advised]
    if changed := [now.character_id for was, now in pairs if _passing(old, was) != _passing(new, now)]:
        advise(scene, changed)
    went = [(was, now) for was, now in pairs if was.rounds != now.rounds and now.character_id not in changed]
    if pressed := [now.character_id for was, now in went if _urgency(old, was) != _urgency(new, now)]:
        advise(scene, pressed, WORTHWHILE)


def _passing(climb: AnyClimb, member: AnyMember) -> object:
    return member.held_by, climb.held_by(member.character_id) is None, len(member.hazards)


def _urgency(climb: AnyClimb, member: AnyMember) -> int | None:
    left = goes_left(climb, member)
    return None if left is None else bisect_left(_MARKS, left + climb.defaults.pursuit)
