"""What the damage that a climber has taken amounts to. Handhold never changes a stored character."""

from handhold.rules.climb.party import AnyMember, Hazard
from handhold.rules.cp.climber import CpClimber

MOST_SHOCK = 4


def full_health(member: AnyMember) -> int:
    """Their HP; or in Cairn, where damage comes off STR, their STR."""
    climber = member.climber
    return climber.hit_points if isinstance(climber, CpClimber) else climber.strength


def health_left(member: AnyMember) -> int:
    if isinstance(member.climber, CpClimber):
        return member.climber.hp_left - member.damage
    return max(0, member.climber.strength - member.damage)


def is_down(member: AnyMember) -> bool:
    return health_left(member) <= 0


def is_lost(member: AnyMember) -> bool:
    """To the drop, in Cairn."""
    last = member.last_consequence
    return member.status == "fallen" and last is not None and last.code == "deadly_fall"


def shock(damage: int) -> Hazard:
    return Hazard(-min(damage, MOST_SHOCK), 1)
