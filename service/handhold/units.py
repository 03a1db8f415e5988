"""A distance or a weight with its unit, as a person types it or a sheet saves it."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from handhold import limits

_AMOUNT = re.compile(r"(-?[0-9]*\.?[0-9]+) ?([^0-9., ]*)\.?")
_THOUSANDS = re.compile(r"(?<=[0-9])(?<!\b0),(?=[0-9]{3}(?![0-9]))")


def _spelt(size: Fraction | int, spellings: str) -> dict[str, Fraction]:
    return dict.fromkeys(spellings.split(), Fraction(size))


INCHES = _spelt(Fraction(1, 12), "in inch inches \" '' \u2032\u2032 \u201d")
METRES = _spelt(Fraction(10_000, 3048), "m meter meters metre metres mètre mètres metro metros metri м")
FEET = _spelt(1, "ft foot feet -foot ' \u2032 \u2019") | _spelt(3, "yd yds yard yards") | INCHES | METRES
FEET |= _spelt(Fraction(100, 3048), "cm")
# GURPS counts a kilogram as 2 lb (Basic Set p. 9).
KILOGRAMS = _spelt(2, "kg kgs kilo kilos kilogram kilograms кг")
POUNDS = _spelt(1, "lb lbs pound pounds #") | _spelt(2000, "tn ton tons t") | KILOGRAMS
POUNDS |= {"oz": Fraction(1, 16), "g": Fraction(1, 500)}


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[: limits.TEXT]).lower().split())


def amount(text: str, units: Mapping[str, Fraction], bare: str = "") -> Fraction | None:
    """A comma before three digits marks thousands, and any other a decimal. A number with no unit is in `bare`."""
    match = _AMOUNT.fullmatch(_THOUSANDS.sub("", plain(text)).replace(",", "."))
    if match is None or len(match[1]) > limits.CODE or (match[2] or bare) not in units:
        return None
    return Fraction(match[1]) * units[match[2] or bare]
