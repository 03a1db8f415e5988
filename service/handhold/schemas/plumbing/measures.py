"""Distances and weights, as a whole number of the field's own unit or as text with any usual unit."""

import math
import re
from fractions import Fraction
from functools import partial
from typing import Any

from marshmallow import ValidationError, fields

from handhold import limits, units
from handhold.schemas.plumbing.inputs import Whole

_A_DISTANCE = 'a whole number of feet, or a distance with its unit, such as "20 ft", "7 yd" or "6,5 m"'
_A_WEIGHT = 'a whole number of pounds, or a weight with its unit, such as "150 lb" or "70 kg"'
_FEET_AND_INCHES = re.compile(rf"(.*[^0-9., ])\.? ?([0-9.,]+ ?(?:{'|'.join(units.INCHES)})\.?)")
# Those who write English units put a comma between thousands. Those who write metric ones may mean a decimal.
_METRIC = "|".join((*units.METRES, "cm", *units.KILOGRAMS, "g", "t"))
_AMBIGUOUS = re.compile(rf"[1-9][0-9]{{0,2}}(\.[0-9]{{3}}(?![0-9])|,[0-9]{{3}}(?= ?({_METRIC})\b))")


def _measured(sizes: dict[str, Fraction], value: object) -> object:
    """A text with a unit is rounded to the nearest whole number, a half upwards."""
    if not isinstance(value, str) or len(value) > limits.CODE:
        return value
    text = units.plain(value)
    if doubtful := _AMBIGUOUS.match(text):
        raise ValidationError(f"{doubtful[0]} could be thousands or a decimal. Drop the mark, or a decimal place.")
    terms = both.groups() if (both := _FEET_AND_INCHES.fullmatch(text)) else [text]
    amounts = [amount for term in terms if (amount := units.amount(term, sizes)) is not None]
    return math.floor(sum(amounts) + Fraction(1, 2)) if len(amounts) == len(terms) else value


Feet = partial(Whole, wanted=_A_DISTANCE, pre_load=partial(_measured, units.FEET))
Pounds = partial(Whole, wanted=_A_WEIGHT, pre_load=partial(_measured, units.POUNDS))


class Lift(fields.Float):
    """Pounds that may have a fraction, as Basic Lift does under 10 lb."""

    def __init__(self, description: str) -> None:
        super().__init__(metadata={"description": description, "minimum": 0, "maximum": limits.WEIGHT_LB})
        self.whole = Pounds(0, limits.WEIGHT_LB, description)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> float:
        return value if type(value) is float and 0 <= value <= limits.WEIGHT_LB else self.whole.deserialize(value)
