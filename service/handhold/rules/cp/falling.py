"""Falling damage (Basic Set p. 431), and the landings that soften it (pp. 41 and 431)."""

import math
from dataclasses import dataclass
from typing import Annotated

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.success import success_roll
from handhold.rules.dice import Dice
from handhold.rules.rolls import Roller

TERMINAL_VELOCITY = 60
SOFT_LANDING_FT = 15
NO_DICE = Dice(0)


@dataclass(frozen=True, slots=True)
class Fall:
    distance_ft: Annotated[int, "The height fallen."]
    velocity: Annotated[int, "In yards a second."]
    dice: Annotated[str, "The damage dice, or `0d` for a fall that is too short to hurt."]
    damage: Annotated[int, "Before armour. No stored character is changed."]
    damage_type: Annotated[str, "Always `crushing`."] = "crushing"
    character_id: Annotated[str | None, "Who landed. Null in stateless replies."] = None
    on_ledge: Annotated[bool, "Whether a ledge stopped the fall."] = False
    landing: Annotated[int | None, "What the `landing` roll showed, if there was one."] = None
    shortened_ft: Annotated[int, "How much shorter the fall counts as, for Catfall or Acrobatics."] = 0
    halved: Annotated[bool, "Whether Catfall halved the damage."] = False


def velocity(distance_ft: int) -> int:
    """In yards a second."""
    return min(round(math.sqrt(21.4 * distance_ft / 3)), TERMINAL_VELOCITY)


def counted_ft(climber: CpClimber, distance_ft: int, landed_well: bool) -> int:
    """Catfall always shortens a fall. Acrobatics does so on a successful `landing` roll."""
    return max(0, distance_ft - SOFT_LANDING_FT) if climber.catfall or landed_well else distance_ft


def fall_dice(climber: CpClimber, obstacle: CpObstacle, progress_ft: int, landed_well: bool = False) -> Dice:
    distance_ft = obstacle.fall_ft(progress_ft)
    distance_counted = counted_ft(climber, distance_ft, landed_well)
    if distance_counted == 0 < distance_ft:
        return NO_DICE
    hundredths = climber.hit_points * velocity(distance_counted)
    if obstacle.ground == "hard":
        hundredths *= 2
    if hundredths >= 100:
        return Dice((hundredths + 50) // 100)
    return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)


def halves_damage(climber: CpClimber, landed_well: bool) -> bool:
    return climber.catfall and landed_well


def landing_roll(damage_roll: str) -> str:
    """`landing` goes with `fall_damage`, `landing_2` with `fall_damage_2`, and so on."""
    return damage_roll.replace("fall_damage", "landing")


def expect_fall(
    climber: CpClimber, obstacle: CpObstacle, progress_ft: int, roller: Roller, name: str = "fall_damage"
) -> None:
    """Check the supplied rolls of a fall that may come: the damage roll `name`, and its landing roll."""
    if not roller.supplied or not obstacle.can_fall_from(progress_ft):
        return
    landing, skill = landing_roll(name), climber.landing_skill
    if skill is None:
        landings = [False]
    elif landing in roller.supplied:
        landings = [success_roll(roller.rehearsal(), landing, skill).succeeded]
    else:
        landings = [False, True]
    if name not in roller.supplied:
        return
    possible = {fall_dice(climber, obstacle, progress_ft, landed_well) for landed_well in landings} - {NO_DICE}
    if len(possible) > 1:
        raise roller.refuse(name, f"Give '{name}' only beside its '{landing}', which decides what dice it takes.")
    for dice in possible:
        roller.expect(name, dice)


def land(climber: CpClimber, obstacle: CpObstacle, progress_ft: int, roller: Roller, name: str = "fall_damage") -> Fall:
    """A fall that can do no damage calls for no roll."""
    distance_ft, landing = obstacle.fall_ft(progress_ft), None
    if climber.landing_skill is not None and fall_dice(climber, obstacle, progress_ft) != NO_DICE:
        landing = success_roll(roller, landing_roll(name), climber.landing_skill)
    landed_well = landing is not None and landing.succeeded
    dice = fall_dice(climber, obstacle, progress_ft, landed_well)
    damage = 0 if dice == NO_DICE else roller.roll(name, dice, "obstacle").total
    distance_counted, halved = counted_ft(climber, distance_ft, landed_well), halves_damage(climber, landed_well)
    return Fall(
        distance_ft,
        velocity(distance_counted),
        str(dice),
        damage // 2 if halved else damage,
        on_ledge=obstacle.ledge_below(progress_ft) is not None,
        landing=landing.sum if landing else None,
        shortened_ft=distance_ft - distance_counted,
        halved=halved,
    )
