"""What the damage that a climber has taken amounts to. Handhold never changes their HP or STR."""

from handhold.rules.climb.party import AnyMember
from handhold.rules.cp.climber import CpClimber


def most_damage(member: AnyMember) -> int:
    """Their HP; or in Cairn, where a fall's damage comes off STR, their STR."""
    climber = member.climber
    return climber.hit_points if isinstance(climber, CpClimber) else climber.strength


def is_badly_hurt(member: AnyMember) -> bool:
    return member.damage >= max(1, most_damage(member))


def is_lost(member: AnyMember) -> bool:
    """To the drop, in Cairn."""
    last = member.last_consequence
    return member.status == "fallen" and last is not None and last.code == "deadly_fall"
