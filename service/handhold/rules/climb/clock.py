"""A climb's one count of rounds, and the threat that comes when they run out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from handhold.rules.climb.party import UNDER_WAY, AnyClimb, AnyMember, Climb, ClimberT, Member, ObstacleT, is_cp
from handhold.rules.climb.places import standing_ft
from handhold.rules.climb.scene import AnyScene


@dataclass(frozen=True, slots=True)
class Go:
    """A turn, a check, a preparation or a haul: who spends their round on it, and how many it lasts."""

    members: Collection[AnyMember]
    rounds: int = 1


def rounds_late(climb: AnyClimb) -> int | None:
    """At the end of this round, how long ago the threat came. It is below 0 until then, and None with no clock."""
    deadline = climb.defaults.deadline
    return None if deadline is None else climb.round - climb.clock_set_in - deadline


def rounds_left(climb: AnyClimb) -> int | None:
    late = rounds_late(climb)
    return None if late is None else max(0, -late)


def has_gone(climb: AnyClimb, member: AnyMember) -> bool:
    return member.went_in == climb.round


def in_turn(climb: AnyClimb, members: Iterable[Member[ClimberT]]) -> list[Member[ClimberT]]:
    """Against a clock, those who have yet to go in this round come first, so that nobody loses a go."""
    return sorted(members, key=lambda member: climb.defaults.deadline is not None and has_gone(climb, member))


def goes_left(climb: AnyClimb, member: AnyMember) -> int | None:
    """Until the threat comes, and so 0 or less once it has. None for a climber who has nothing left to race."""
    late = rounds_late(climb)
    return None if late is None or member.overtaken else -late + (not has_gone(climb, member))


def is_reached(late: int, pursuit: int, progress_ft: int, height_ft: int) -> bool:
    return late * height_ft >= pursuit * progress_ft


def threat_ft(climb: AnyClimb) -> int | None:
    """Its progress at the end of this round."""
    late, pursuit = rounds_late(climb), climb.defaults.pursuit
    if late is None or late < 0:
        return None
    height_ft = (climb.obstacle.height_ft or 0) if is_cp(climb) else 0
    return height_ft if late >= pursuit else height_ft * late // pursuit


def begins_a_round(climb: AnyClimb, go: Go) -> bool:
    return any(has_gone(climb, member) for member in go.members)


def passed_over(climb: AnyClimb, go: Go) -> list[AnyMember]:
    """The comrades who are racing the threat and playing every round, and whom this would cost a go."""
    last = climb.round + begins_a_round(climb, go) + go.rounds - 1
    return [
        each
        for each in climb.members
        if each not in go.members and each.status in UNDER_WAY and goes_left(climb, each) is not None
        if max(1, climb.round - 1) <= each.went_in < last - 1
    ]


def begin(scene: AnyScene, go: Go) -> None:
    """Move the count on to the go's last round, by when the threat may have reached those who waited."""
    climb = scene.climb
    scene.climb = replace(climb, round=climb.round + begins_a_round(climb, go) + go.rounds - 1)
    judge(scene)
    for member in go.members:
        scene.adopt(member.character_id, went_in=scene.climb.round)


def judge(scene: AnyScene) -> None:
    """Each climber as of the end of this round if they have had their go, and otherwise of the round before."""
    climb, late = scene.climb, rounds_late(scene.climb)
    if late is None:
        return
    for member in climb.members:
        if member.overtaken or member.status not in ("climbing", "held", "fallen"):
            continue
        progress_ft, height_ft = (standing_ft(climb, member), climb.obstacle.height_ft) if is_cp(climb) else (0, 1)
        if is_reached(late - (not has_gone(climb, member)), climb.defaults.pursuit, progress_ft, height_ft or 1):
            scene.change("overtaken", member.character_id, overtaken=True)


def set_clock(climb: Climb[ClimberT, ObstacleT], deadline: int | None) -> Climb[ClimberT, ObstacleT]:
    """A new deadline is a new threat, which has overtaken nobody yet."""
    members = tuple(replace(member, overtaken=False) for member in climb.members)
    defaults = replace(climb.defaults, deadline=deadline)
    return replace(climb, defaults=defaults, clock_set_in=climb.round, members=members)
