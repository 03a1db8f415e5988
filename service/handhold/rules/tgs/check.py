"""One climber's check: the d6, and what a failure costs."""

from dataclasses import dataclass
from typing import Annotated

from handhold.rules.dice import Dice, read_dice
from handhold.rules.rolls import Grade, Roller, RollNeeded, is_success
from handhold.rules.tgs.elements import Assessment, assess
from handhold.rules.tgs.values import Check, Row

D6 = Dice(1, cairn=True)


@dataclass(frozen=True, slots=True)
class Cost:
    """A row of the table of consequences, as it would be suffered."""

    code: Annotated[str, "The row's code; an obstacle may bring its own."]
    text: Annotated[str, "For people."]
    dice: Annotated[str | None, "The damage dice."]
    ends_climb: Annotated[bool, "Whether a stored climber is then `fallen`."]
    fatigue: Annotated[int, "The slots that it fills with Fatigue."] = 0


@dataclass(frozen=True, slots=True)
class Consequence(Cost):
    damage: Annotated[int | None, "What the dice came to. No stored character is changed."] = None


@dataclass(frozen=True, slots=True)
class CheckResult(Assessment):
    success: Annotated[bool, "Whether the climber gets up."]
    failed_by: Annotated[int | None, "The target less the roll, after a failed roll."]
    consequence: Annotated[Consequence | None, "After a failed roll."]


def grade_check(face: int, target: int) -> Grade:
    return "success" if face >= target else "failure"


def margin_of_failure(face: int, target: int) -> int | None:
    return None if is_success(grade_check(face, target)) else target - face


def damage_dice(row: Row) -> Dice | None:
    return None if row.dice is None else read_dice(row.dice, cairn=True)


def resolve_check(check: Check, roller: Roller) -> CheckResult:
    if roller.supplied:
        foresee(check, roller)
    odds = assess(check)
    failed_by = consequence = None
    success = odds.resolution == "automatic"
    if odds.target is not None:
        failed_by = margin_of_failure(roller.roll("check", D6, "climber", odds.target, grade_check).sum, odds.target)
        success = failed_by is None
    if failed_by is not None:
        row = check.row_for(failed_by)
        dice = damage_dice(row)
        damage = None if dice is None else roller.roll("fall_damage", dice, "obstacle").total
        consequence = Consequence(row.code, row.text, row.dice, row.ends_climb, row.slots_filled, damage)
    return CheckResult(odds.elements, odds.resolution, odds.target, odds.chance, success, failed_by, consequence)


def foresee(check: Check, roller: Roller) -> set[bool]:
    """Check the supplied rolls without rolling, and say whether they leave success, failure or both open."""
    odds = assess(check)
    if odds.target is None:
        return {odds.resolution == "automatic"}
    try:
        failed_by = margin_of_failure(roller.rehearsal().roll("check", D6).sum, odds.target)
    except RollNeeded:
        if "fall_damage" in roller.supplied:
            detail = "Give 'fall_damage' only beside its 'check', which decides what dice it takes."
            raise roller.refuse("fall_damage", detail) from None
        return {True, False}
    if failed_by is not None and (dice := damage_dice(check.row_for(failed_by))):
        roller.expect("fall_damage", dice)
    return {failed_by is None}
