"""Taking an action back. Each one keeps the old value of whatever it changed, so an undo never replays the log."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from handhold.rules.climb.party import AnyClimb, AnyMember, Climb
from handhold.rules.climb.scene import AnyScene, trial
from handhold.rules.cp.state import State

PARTS = tuple(each.name for each in fields(Climb) if each.name != "members")


@dataclass(frozen=True, slots=True)
class Before:
    members: tuple[AnyMember, ...] = ()
    parts: dict[str, Any] = field(default_factory=dict)  # the climb's other fields, by name
    newcomer_id: str | None = None


def remember(old: AnyClimb, new: AnyClimb) -> Before:
    return Before(
        tuple(was for was, now in zip(old.members, new.members, strict=False) if was != now),
        {name: getattr(old, name) for name in PARTS if getattr(old, name) != getattr(new, name)},
        new.members[-1].character_id if len(new.members) > len(old.members) else None,
    )


def stamp(old: AnyClimb, new: AnyClimb, version: int, touched: Collection[str] = ()) -> AnyClimb:
    """Give `version` to every member whom an action changed, and to those whom it `touched` without changing."""
    was = {member.character_id: member for member in old.members if member.character_id not in touched}
    members = (each if each == was.get(each.character_id) else replace(each, version=version) for each in new.members)
    return replace(new, members=tuple(members))


def restore(scene: AnyScene, before: Before) -> None:
    for member in before.members:
        scene.change("restored", member.character_id, state=member.state)
        scene.climb = scene.climb.with_member(member)
    if before.newcomer_id is not None:
        scene.change("removed", before.newcomer_id, state=State())
    members = tuple(member for member in scene.climb.members if member.character_id != before.newcomer_id)
    scene.climb = replace(scene.climb, members=members, **before.parts)


def restore_all(scene: AnyScene, newest_first: Iterable[Before]) -> None:
    """Take back several actions, with one effect for each climber however many of them they took part in."""
    rewound = trial(scene.climb)
    for before in newest_first:
        restore(rewound, before)
    old = rewound.climb
    members = tuple(member for member in old.members if member.character_id in rewound.touched)
    restore(scene, Before(members))
    for member in scene.climb.members[len(old.members) :]:
        restore(scene, Before(newcomer_id=member.character_id))
    scene.climb = old
