"""Weights as people type them into a sheet, such as `170`, `about 170 lbs` or `77,5 kg`."""

import re
from collections.abc import Iterable

from handhold.sheets.node import Node
from handhold.sheets.texts import tidy

# The most that each level of encumbrance allows, in Basic Lifts (Basic Set p. 17).
LIFTS = (1, 2, 3, 6)
# GURPS counts a kilogram as 2 lb (Basic Set p. 9).
_POUNDS = {
    "lb": 1,
    "lbs": 1,
    "pound": 1,
    "pounds": 1,
    "#": 1,
    "oz": 1 / 16,
    "tn": 2000,
    "ton": 2000,
    "tons": 2000,
}
_POUNDS |= {"kg": 2, "kgs": 2, "kilos": 2, "кг": 2, "g": 1 / 500, "t": 2000}
_WEIGHT = re.compile(r"\D{0,12}?((?:^-)?[0-9]{0,9}\.?[0-9]{1,18}) ?([^\W\d]*|#)\.?")
_THOUSANDS = re.compile(r"(?<=[0-9])(?<!\b0),(?=[0-9]{3})")


def read_pounds(node: Node, unit: str = "lb") -> float | None:
    """None for a blank, and for words that give no weight. Such text is no reason to refuse a sheet.

    A bare number is in `unit`.
    """
    if not isinstance(node.value, str):
        return None if node.optional().absent else node.number() * _POUNDS[unit]
    match = _WEIGHT.fullmatch(_THOUSANDS.sub("", tidy(node.value).lower()).replace(",", "."))
    return float(match[1]) * _POUNDS[match[2] or unit] if match and (match[2] or unit) in _POUNDS else None


def read_count(node: Node) -> float:
    """A quantity is typed as freely as a weight. It is 1 unless it says otherwise."""
    count = read_pounds(node)
    return 1 if count is None else count


def with_gear(body: Node, gear: Iterable[float]) -> float | None:
    """None if the sheet does not give the body's weight."""
    pounds = read_pounds(body)
    return pounds + sum(gear) if pounds and pounds > 0 else None
