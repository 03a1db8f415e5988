"""Weights as people type them into a sheet, such as `170`, `about 170 lbs` or `77,5 kg`."""

import re

from handhold import units
from handhold.sheets.node import Node

# The most that each level of encumbrance allows, in Basic Lifts (Basic Set p. 17).
LIFTS = (1, 2, 3, 6)
_LEADING_WORDS = re.compile(r"^(?![-.][0-9])\D{1,12}")


def read_pounds(node: Node, unit: str = "lb") -> float | None:
    """None for a blank, and for words that give no weight. Such text is no reason to refuse a sheet.

    A bare number is in `unit`.
    """
    if not isinstance(node.value, str):
        return None if node.optional().absent else node.number() * float(units.POUNDS[unit])
    pounds = units.amount(_LEADING_WORDS.sub("", node.value.strip()), units.POUNDS, unit)
    return None if pounds is None else float(pounds)


def read_number(node: Node, default: float) -> float:
    """A quantity, a level or a cost is typed as freely as a weight."""
    number = read_pounds(node)
    return default if number is None else number


def with_gear(body: Node, gear: float, unit: str = "lb") -> float | None:
    """None if the sheet does not give the body's weight."""
    pounds = read_pounds(body, unit)
    return pounds + gear if pounds and pounds > 0 else None
