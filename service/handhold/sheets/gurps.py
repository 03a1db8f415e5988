"""What the GURPS formats share: which skills matter, how levels and thrust are written, and the climber they make."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from handhold import limits
from handhold.rules.cp.climber import DEFAULT_PENALTY, MOST_ATTRIBUTE_FOR_DEFAULT, Attribute, CpClimber
from handhold.rules.cp.hauling import basic_lift
from handhold.rules.dice import read_dice
from handhold.sheets.gurps_luck import uses_of
from handhold.sheets.gurps_names import ACROBATICS, CLIMBING, SKILLS, bare_name
from handhold.sheets.gurps_traits import Trait, advice, applying, has_catfall
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, SheetFormat
from handhold.sheets.texts import quoted, tidy

UNARMED = SKILLS.keys() - {CLIMBING, ACROBATICS}

_RELATIVE = re.compile(r"([^\W\d]{1,30}(?: [^\W\d]{1,30})?) ?(?:([-+\u2013\u2212]) ?([0-9]{1,4}))?")
# What sheets show for a creature with no thrust, and damage that is a flat number or multiplied.
_NOT_PLAIN_DICE = re.compile(r"[-\u2013\u2014\u2212]*|n/a|-?[0-9]+|[0-9d+ -]+[x\u00d7] ?[0-9]+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    level: int  # before encumbrance
    attribute: str | None  # None when the sheet gives only a level
    written: str  # the sheet's own name for it

    @property
    def renamed(self) -> bool:
        return self.written.lower() != self.name

    @classmethod
    def at(cls, source: Node, name: str, level: int, attribute: str | None, written: str) -> "Skill":
        if not limits.LEAST_SKILL <= level <= limits.SKILL:
            raise source.refuse(f"such that the skill is from {limits.LEAST_SKILL} to {limits.SKILL:,}")
        return cls(name, level, attribute, written)


def make_sheet(
    sheet_format: SheetFormat,
    scores: CpClimber,
    skills: Sequence[Skill],
    traits: Sequence[Trait],
    pounds: float | None,
    notes: list[Note],
    other_bonuses: Sequence[Trait] = (),
) -> Sheet:
    """Adds to a climber's `scores` what follows from their skills, their traits and their weight with gear."""
    if trained := best_climbing(skills):
        climbing, based_on = _trained_level(trained, notes)
    else:
        climbing, based_on = _default_level(scores, (*traits, *other_bonuses), notes)
    lift = scores.basic_lift
    climber = replace(
        scores,
        climbing=climbing,
        climbing_based_on=based_on,
        unarmed=max((skill.level for skill in skills if skill.name in UNARMED), default=None),
        catfall=has_catfall(traits, notes),
        acrobatics=max((skill.level for skill in skills if skill.name == ACROBATICS), default=None),
        luck=uses_of(traits, notes),
        weight_lb=scores.weight_lb if pounds is None else min(max(round(pounds), 1), limits.WEIGHT_LB),
        basic_lift=None if lift is None or lift == basic_lift(scores.st) else min(max(lift, 0), limits.WEIGHT_LB),
    )
    untold = frozenset({"weight_lb"} if pounds is None else ())
    notes += (*_condition(climber), *advice(traits))
    return Sheet(sheet_format, climber.name, cp=climber, notes=tuple(notes), untold=untold)


def injury(hp_lost: float) -> int:
    return min(max(math.floor(hp_lost), 0), limits.DAMAGE)


def is_tired(fp_lost: float, fp: float) -> bool:
    """Basic Set p. 426. A machine has no FP, and never tires."""
    return fp > 0 and 3 * (fp - fp_lost) < fp


def _condition(climber: CpClimber) -> Iterator[Note]:
    if climber.injury:
        text = f"The character is wounded, with {climber.hp_left} of {climber.hit_points} HP left."
        yield Note("injury", "injured", text)
    if climber.tired:
        text = f"The character is very tired, so they climb and haul with ST {climber.present_st}, not {climber.st}."
        yield Note("tired", "tired", text)


def read_attribute(node: Node) -> int:
    """A decimal score is rounded down, as the game does."""
    return math.floor(node.number(0, limits.ATTRIBUTE))


def skill_named(written: str) -> str | None:
    """Which of the wanted skills this is, whatever its language or suffix."""
    name = bare_name(written)
    return next((skill for skill, names in SKILLS.items() if name in names), None)


def relative_level(text: str) -> tuple[str, int] | None:
    """`DX+2` as ("dx", 2). It never has encumbrance taken off, as a sheet's level does."""
    match = _RELATIVE.fullmatch(tidy(text))
    if match is None:
        return None
    attribute, sign, amount = match.groups()
    return attribute.lower(), int(amount or 0) * (1 if sign == "+" else -1)


def best_climbing(skills: Sequence[Skill]) -> Skill | None:
    """Plain Climbing comes before a higher level in something like Climbing (Trees)."""
    climbing = (skill for skill in skills if skill.name == CLIMBING)
    return max(climbing, key=lambda skill: (not skill.renamed, skill.level), default=None)


def _trained_level(climbing: Skill, notes: list[Note]) -> tuple[int | None, Attribute]:
    if climbing.renamed:
        notes.append(Note("climbing", "taken_for_climbing", f"{quoted(climbing.written)} is taken for Climbing."))
    if climbing.attribute not in (None, "dx", "st"):
        attribute = quoted(str(climbing.attribute).upper())
        text = f"Climbing is based on {attribute}. Its level is kept, and counts as DX-based."
        notes.append(Note("climbing_based_on", "other_attribute", text))
    return climbing.level, "st" if climbing.attribute == "st" else "dx"


def _default_level(scores: CpClimber, traits: Sequence[Trait], notes: list[Note]) -> tuple[int | None, Attribute]:
    untrained = "The sheet has no Climbing skill, so the default (-5) is used"
    givers = applying((trait for trait in traits if trait.climbing_bonus), "climbing", notes)
    if not givers:
        notes.append(Note("climbing", "default_skill", f"{untrained}."))
        return None, "dx"
    # Fractions add up before the level is rounded down. GCS keeps four decimal places.
    bonus = math.floor(round(sum(giver.climbing_bonus for giver in givers), 4))
    # A climber uses the higher of ST and DX. Basing the level on a great ST keeps that too within the default's limit.
    by_st = scores.st > max(scores.dx, MOST_ATTRIBUTE_FOR_DEFAULT)
    level = min(scores.st if by_st else scores.dx, MOST_ATTRIBUTE_FOR_DEFAULT) - DEFAULT_PENALTY + bonus
    names = ", ".join(quoted(giver.name) for giver in givers[:3]) + (" and others" if len(givers) > 3 else "")
    notes.append(Note("climbing", "trait_bonus", f"{untrained}, with {bonus:+} for {names}."))
    return min(max(level, limits.LEAST_SKILL), limits.SKILL), "st" if by_st else "dx"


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
