"""Taking an action back. Each one keeps the old value of whatever it changed, so an undo never replays the log."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Generic

from handhold.rules.climb.party import AnyClimb, BadLuck, Climber, ClimberT, Defaults, Member, Obstacle, ObstacleT
from handhold.rules.climb.scene import AnyScene, Scene
from handhold.rules.cp.state import State


@dataclass(frozen=True, slots=True)
class Before(Generic[ClimberT, ObstacleT]):
    members: tuple[Member[ClimberT], ...] = ()
    obstacle: ObstacleT | None = None
    defaults: Defaults | None = None
    newcomer_id: str | None = None
    line_ft: int | None = None  # 0 if there was no line, unless `line_at_start`
    line_at_start: bool = False  # as at the top of a descent
    bad_luck: BadLuck | None = None  # Every action replaces it, so here None is a value like any other.


AnyBefore = Before[Climber, Obstacle]


def remember(old: AnyClimb, new: AnyClimb) -> AnyBefore:
    return Before(
        members=tuple(was for was, now in zip(old.members, new.members, strict=False) if was != now),
        obstacle=None if new.obstacle == old.obstacle else old.obstacle,
        defaults=None if new.defaults == old.defaults else old.defaults,
        newcomer_id=new.members[-1].character_id if len(new.members) > len(old.members) else None,
        line_ft=None if new.line_ft == old.line_ft else old.line_ft or 0,
        line_at_start=old.line_ft == 0,
        bad_luck=old.bad_luck,
    )


def stamp(old: AnyClimb, new: AnyClimb, version: int, touched: Collection[str] = ()) -> AnyClimb:
    """Give `version` to every member whom an action changed, and to those whom it `touched` without changing."""
    was = {member.character_id: member for member in old.members if member.character_id not in touched}
    members = (each if each == was.get(each.character_id) else replace(each, version=version) for each in new.members)
    return replace(new, members=tuple(members))


def restore(scene: AnyScene, before: AnyBefore) -> None:
    for member in before.members:
        scene.change("restored", member.character_id, state=member.state)
        scene.climb = scene.climb.with_member(member)
    if before.newcomer_id is not None:
        scene.change("removed", before.newcomer_id, state=State())
    climb = scene.climb
    members = tuple(member for member in climb.members if member.character_id != before.newcomer_id)
    line_ft = climb.line_ft if before.line_ft is None else before.line_ft or None
    scene.climb = replace(
        climb,
        obstacle=before.obstacle or climb.obstacle,
        defaults=before.defaults or climb.defaults,
        members=members,
        line_ft=0 if before.line_at_start else line_ft,
        bad_luck=before.bad_luck,
    )


def restore_all(scene: AnyScene, newest_first: Iterable[AnyBefore]) -> None:
    """Take back several actions, with one effect for each climber however many of them they took part in."""
    rewound = Scene(scene.climb, scene.roller)
    for before in newest_first:
        restore(rewound, before)
    old = rewound.climb
    members = tuple(member for member in old.members if member.character_id in rewound.touched)
    restore(scene, Before(members))
    for member in scene.climb.members[len(old.members) :]:
        restore(scene, Before(newcomer_id=member.character_id))
    scene.climb = old
