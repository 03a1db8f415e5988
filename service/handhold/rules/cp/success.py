"""GURPS success rolls and the Quick Contest."""

from handhold.rules.dice import Dice
from handhold.rules.rolls import Grade, Roll, Roller, Side, is_success

THREE_DICE = Dice(3)


def grade(roll: int, skill: int) -> Grade:
    if roll <= 4 or (roll == 5 and skill >= 15) or (roll == 6 and skill >= 16):
        return "critical_success"
    if roll == 18 or (roll == 17 and skill <= 15) or roll >= skill + 10:
        return "critical_failure"
    return "success" if roll <= min(skill, 16) else "failure"


def holds(roll: int, skill: int, obstacle_roll: int, obstacle_skill: int) -> bool:
    """The Quick Contest for keeping hold. A success beats a failure, then the better margin wins; a tie holds."""
    climber = (is_success(grade(roll, skill)), skill - roll)
    obstacle = (is_success(grade(obstacle_roll, obstacle_skill)), obstacle_skill - obstacle_roll)
    return climber >= obstacle


def success_roll(roller: Roller, name: str, skill: int, by: Side = "climber") -> Roll:
    return roller.roll(name, THREE_DICE, by, skill, grade)


def hold_contest(roller: Roller, skill: int, obstacle_skill: int) -> bool:
    hold = success_roll(roller, "hold", skill)
    obstacle_hold = success_roll(roller, "obstacle_hold", obstacle_skill, "obstacle")
    return holds(hold.sum, skill, obstacle_hold.sum, obstacle_skill)
