"""A GURPS character's figures, as their sheet shows them."""

import re
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError

from handhold import limits
from handhold.rules.cp.climber import Attribute, CpClimber
from handhold.schemas.plumbing.inputs import Whole, canonical, whole

_RELATIVE = re.compile(r"\s*(dx|st)\s*(?:([-+\u2013\u2212])\s*([0-9]{1,4})\s*)?", re.IGNORECASE)
A_LOAD = "a whole number, or one of: none, light, medium, heavy, extra-heavy"
_LOADS = {"none": 0, "no": 0, "light": 1, "medium": 2, "heavy": 3, "extra_heavy": 4, "x_heavy": 4}


@dataclass(frozen=True, slots=True)
class RelativeLevel:
    attribute: Attribute
    amount: int

    def of(self, climber: CpClimber, field_name: str) -> int:
        level = (climber.st if self.attribute == "st" else climber.dx) + self.amount
        if not limits.LEAST_SKILL <= level <= limits.SKILL:
            raise ValidationError(f"Must come to a level from {limits.LEAST_SKILL} to {limits.SKILL:,}.", field_name)
        return level


def relative_level(value: object) -> RelativeLevel | None:
    match = _RELATIVE.fullmatch(value) if isinstance(value, str) else None
    if match is None:
        return None
    amount = int(match[3] or 0)
    return RelativeLevel("st" if match[1].lower() == "st" else "dx", amount if match[2] == "+" else -amount)


class SkillLevel(Whole):
    """Text such as `DX+2` loads as a RelativeLevel, which the schema resolves once it knows the attribute."""

    def __init__(self, description: str) -> None:
        super().__init__(limits.LEAST_SKILL, limits.SKILL, description)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        wanted = 'a whole number, or a level relative to DX or ST, such as "DX+2"'
        return relative_level(value) or whole(value, self.least, self.most, wanted)


def load_level(value: object) -> object:
    """Sheets show a level as "Light (1)" or "Light Encumbrance"."""
    name = canonical(value).removesuffix("_encumbrance") if isinstance(value, str) else None
    return next((level for load, level in _LOADS.items() if name in (load, f"{load}_({level})")), value)
