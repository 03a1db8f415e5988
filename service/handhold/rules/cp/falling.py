"""Falling damage (Basic Set p. 431)."""

import math
from dataclasses import dataclass

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.dice import Dice
from handhold.rules.rolls import Roller

TERMINAL_VELOCITY = 60


@dataclass(frozen=True, slots=True)
class Fall:
    distance_ft: int
    velocity: int
    dice: str
    damage: int
    damage_type: str = "crushing"
    character_id: str | None = None


def velocity(distance_ft: int) -> int:
    """In yards a second."""
    return min(round(math.sqrt(21.4 * distance_ft / 3)), TERMINAL_VELOCITY)


def fall_dice(climber: CpClimber, obstacle: CpObstacle, progress_ft: int) -> Dice:
    hundredths = climber.hit_points * velocity(obstacle.altitude_ft(progress_ft))
    if obstacle.ground == "hard":
        hundredths *= 2
    if hundredths >= 100:
        return Dice((hundredths + 50) // 100)
    return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)


def expect_fall(climber: CpClimber, obstacle: CpObstacle, progress_ft: int, roller: Roller) -> None:
    if "fall_damage" in roller.supplied and obstacle.can_fall_from(progress_ft):
        roller.expect("fall_damage", fall_dice(climber, obstacle, progress_ft))


def land(climber: CpClimber, obstacle: CpObstacle, progress_ft: int, roller: Roller, name: str = "fall_damage") -> Fall:
    distance_ft = obstacle.altitude_ft(progress_ft)
    roll = roller.roll(name, fall_dice(climber, obstacle, progress_ft), "obstacle")
    return Fall(distance_ft, velocity(distance_ft), roll.dice, roll.total)
