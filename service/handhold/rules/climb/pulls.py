"""Hauling in Cairn, where STR and Fatigue take the place of pounds and minutes."""

from collections.abc import Sequence

from handhold.rules.climb.checks import gain_fatigue, is_rope_up
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyMember, TgsClimb, TgsMember
from handhold.rules.climb.scene import TgsScene
from handhold.rules.climb.wounds import health_left, is_down, is_lost

HAULING_STR = 15


def strength_of(haulers: Sequence[AnyMember]) -> int:
    return sum(map(health_left, haulers))


def at_the_top(climb: TgsClimb) -> list[TgsMember]:
    return [member for member in climb.members if member.status == "finished" and not is_down(member)]


def fewest_pullers(climb: TgsClimb) -> list[TgsMember]:
    """The strongest first, until there are enough. If there never are, it is everyone."""
    pullers: list[TgsMember] = []
    for member in sorted(at_the_top(climb), key=health_left, reverse=True):
        if strength_of(pullers) < HAULING_STR:
            pullers.append(member)
    return pullers


def pull_hindrance(climb: TgsClimb, member: AnyMember, haulers: Sequence[AnyMember]) -> Hindrance | None:
    if not is_rope_up(climb):
        return "no_rope_up"
    if member.status not in ("climbing", "fallen"):
        return "not_climbing"
    if is_lost(member):
        return "lost"
    if not haulers:
        return "nobody_at_line"
    if any(hauler not in at_the_top(climb) for hauler in haulers):
        return "not_at_line"
    return "too_weak" if strength_of(haulers) < HAULING_STR else None


def pull_up(scene: TgsScene, member: AnyMember, haulers: Sequence[AnyMember]) -> None:
    scene.change("hauled", member.character_id, status="finished")
    for hauler in haulers:
        gain_fatigue(scene, hauler.character_id, 1)
