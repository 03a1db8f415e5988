"""Hauling a comrade up a fixed line, which takes no roll."""

from handhold.rules.cp.climber import CpClimber

HAUL_FT_A_MINUTE = 20


def basic_lift(st: int) -> float:
    """Basic Set p. 15, which rounds it from 10 lb up."""
    pounds = st * st / 5
    return pounds if pounds < 10 else round(pounds)


def lift_lb(climber: CpClimber) -> float:
    """Eight times Basic Lift."""
    if climber.basic_lift is None:
        return 8 * basic_lift(climber.present_st)
    return 8 * climber.basic_lift * (climber.present_st / climber.st if climber.st else 1) ** 2


def haul_seconds(distance_ft: int) -> int:
    """A part of a minute counts in full."""
    return -(-distance_ft // HAUL_FT_A_MINUTE) * 60
