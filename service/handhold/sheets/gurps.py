"""What the two GURPS formats share: which skills matter, and how levels and thrust are written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from handhold import limits
from handhold.rules.cp.climber import Attribute
from handhold.rules.dice import read_dice
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted, tidy

CLIMBING = "climbing"
UNARMED = frozenset({"boxing", "brawling", "judo", "karate", "sumo wrestling", "wrestling"})
WANTED = UNARMED | {CLIMBING}

_RELATIVE = re.compile(r"([^\W\d]{1,30}(?: [^\W\d]{1,30})?) ?(?:([-+\u2013\u2212]) ?([0-9]{1,4}))?")
# What sheets show for a creature with no thrust, and damage that is a flat number or multiplied.
_NOT_PLAIN_DICE = re.compile(r"[-\u2013\u2014\u2212]*|n/a|-?[0-9]+|[0-9d+ -]+[x\u00d7] ?[0-9]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    level: int  # before encumbrance
    attribute: str | None  # None when the sheet gives only a level

    @classmethod
    def at(cls, source: Node, name: str, level: int, attribute: str | None) -> "Skill":
        if not limits.LEAST_SKILL <= level <= limits.SKILL:
            raise source.refuse(f"such that the skill is from {limits.LEAST_SKILL} to {limits.SKILL:,}")
        return cls(name, level, attribute)


def read_attribute(node: Node) -> int:
    return node.whole(0, limits.ATTRIBUTE)


def relative_level(text: str) -> tuple[str, int] | None:
    """`DX+2` as ("dx", 2). It never has encumbrance taken off, as a sheet's level does."""
    match = _RELATIVE.fullmatch(tidy(text))
    if match is None:
        return None
    attribute, sign, amount = match.groups()
    return attribute.lower(), int(amount or 0) * (1 if sign == "+" else -1)


def best_climbing(skills: Sequence[Skill]) -> Skill | None:
    return max((skill for skill in skills if skill.name == CLIMBING), key=lambda skill: skill.level, default=None)


def best_unarmed(skills: Sequence[Skill]) -> int | None:
    return max((skill.level for skill in skills if skill.name in UNARMED), default=None)


def level_and_base(climbing: Skill | None, notes: list[Note]) -> tuple[int | None, Attribute]:
    if climbing is None:
        text = (
            "No skill named Climbing has a level on the sheet, so the default (-5) is used, "
            "with no bonus for traits such as Flexibility."
        )
        notes.append(Note("climbing", "default_skill", text))
        return None, "dx"
    if climbing.attribute not in (None, "dx", "st"):
        attribute = quoted(str(climbing.attribute).upper())
        text = f"Climbing is based on {attribute}. Its level is kept, and counts as DX-based."
        notes.append(Note("climbing_based_on", "other_attribute", text))
    return climbing.level, "st" if climbing.attribute == "st" else "dx"


def read_thrust(node: Node, notes: list[Note]) -> str | None:
    """The sheet's own, since that has Striking ST and the table's damage progression in it."""
    written = tidy(node.text())
    try:
        dice = read_dice(written)
    except ValueError:
        if not _NOT_PLAIN_DICE.fullmatch(written):
            raise node.refuse("dice such as '1d+2'") from None
    else:
        if dice.sides == 6 and 1 <= dice.count <= limits.DICE and abs(dice.adds) <= limits.ADDS:
            return str(dice)
    text = f"The sheet's thrust, {quoted(written)}, cannot be rolled as climbing points, so thrust comes from ST."
    notes.append(Note("thrust", "thrust_from_st", text))
    return None
