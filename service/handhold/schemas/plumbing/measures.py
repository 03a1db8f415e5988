"""Distances and weights, as a whole number of the field's own unit or as text with any usual unit."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import Any, ClassVar

from marshmallow import ValidationError, fields

from handhold import limits
from handhold.schemas.plumbing.inputs import Whole, whole

_INCH = Fraction(1, 12)
_TERM = r"([0-9.,]*[0-9]) ?([^0-9., ]+)\.?"
# The second term is for feet and inches, as in 20'6".
_MEASURE = re.compile(rf"{_TERM}(?: ?{_TERM})?")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def _spelt(size: Fraction, spellings: str) -> dict[str, Fraction]:
    return dict.fromkeys(spellings.split(), size)


class Measure(Whole):
    """A text with a unit is rounded to the nearest whole number, a half upwards."""

    # Those who write English units put a comma between thousands. Those who write metric ones may mean a decimal.
    english: ClassVar[dict[str, Fraction]]
    metric: ClassVar[dict[str, Fraction]]
    wanted: ClassVar[str]

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> int:
        if type(value) is not int and (amount := self._amount(value)) is not None:
            value = math.floor(amount + Fraction(1, 2))
        return whole(value, self.least, self.most, self.wanted)

    def _amount(self, value: object) -> Fraction | None:
        if not isinstance(value, str) or len(value) > limits.CODE:
            return None
        match = _MEASURE.fullmatch(" ".join(unicodedata.normalize("NFKC", value).lower().split()))
        if match is None:
            return None
        if match[3] is None:
            return self._term(match[1], match[2])
        if self.english.get(match[4]) != _INCH:
            return None
        return self._term(match[1], match[2]) + self._term(match[3], match[4])

    def _term(self, number: str, unit: str) -> Fraction:
        size = self.english.get(unit) or self.metric.get(unit)
        if unit in self.english and _GROUPED.fullmatch(number):
            number = number.replace(",", "")
        elif size and _AMBIGUOUS.fullmatch(number):
            raise ValidationError(f"{number} could be thousands or a decimal. Drop the mark, or a decimal place.")
        if size is None or not _DECIMAL.fullmatch(number):
            raise ValidationError(f"Must be {self.wanted}.")
        return Fraction(number.replace(",", ".")) * size


class Feet(Measure):
    wanted = 'a whole number of feet, or a distance with its unit, such as "20 ft", "7 yd" or "6,5 m"'
    english: ClassVar = {
        **_spelt(Fraction(1), "ft foot feet -foot ' \u2032 \u2019"),
        **_spelt(Fraction(3), "yd yds yard yards"),
        **_spelt(_INCH, "in inch inches \" '' \u2032\u2032 \u201d"),
    }
    metric: ClassVar = {
        **_spelt(Fraction(10_000, 3048), "m meter meters metre metres mètre mètres metro metros metri м"),
        **_spelt(Fraction(100, 3048), "cm"),
    }


class Pounds(Measure):
    wanted = 'a whole number of pounds, or a weight with its unit, such as "150 lb" or "70 kg"'
    english: ClassVar = _spelt(Fraction(1), "lb lbs pound pounds #")
    # As GURPS counts it (Basic Set p. 9), and as sheets are read.
    metric: ClassVar = _spelt(Fraction(2), "kg kgs kilo kilos kilogram kilograms кг")


class Lift(fields.Float):
    """Pounds that may have a fraction, as Basic Lift does under 10 lb."""

    def __init__(self, description: str) -> None:
        super().__init__(metadata={"description": description, "minimum": 0, "maximum": limits.WEIGHT_LB})
        self.whole = Pounds(0, limits.WEIGHT_LB, description)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> float:
        return value if type(value) is float and 0 <= value <= limits.WEIGHT_LB else self.whole.deserialize(value)
