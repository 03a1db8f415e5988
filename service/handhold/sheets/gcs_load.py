"""Encumbrance, which a .gcs file does not store: the load carried against Basic Lift."""

import re
from fractions import Fraction

from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.weights import LIFTS

# GCS counts a kilogram as 2 lb. Sums are exact, because a load right on a limit is common.
_POUNDS = {"lb": "1", "#": "1", "oz": "1/16", "tn": "2000", "kg": "2", "g": "1/500", "t": "2000"}
_WEIGHT = re.compile(r"(-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?:\.[0-9]{1,18})?) ?([a-z#]{1,2})")


def read_load(sheet: Node) -> Fraction:
    """In pounds. A top-level row's weight already covers its quantity and its contents."""
    return sum(map(_weight, sheet["equipment"].rows()), Fraction())


def read_encumbrance(sheet: Node, notes: list[Note]) -> int:
    basic_lift = _pounds(sheet["calc"]["basic_lift"])
    if basic_lift < 0:
        raise sheet["calc"]["basic_lift"].refuse("0 lb or more")
    level = _level(read_load(sheet), basic_lift)
    for_skills = _level(sum(map(_weight_for_skills, sheet["equipment"].rows()), Fraction()), basic_lift)
    if for_skills != level:
        text = (
            f"The sheet shows encumbrance {level}, which is used. Without gear that skills ignore, it is {for_skills}."
        )
        notes.append(Note("encumbrance", "lighter_for_skills", text))
    return level


def _level(load: Fraction, basic_lift: Fraction) -> int:
    return sum(load > lifts * basic_lift for lifts in LIFTS)


def _weight(row: Node) -> Fraction:
    weight = row["calc"]["extended_weight"]
    # GCS may leave out a zero, but only a row with nothing to weigh can be taken for one.
    weighable = row.has("weight", "base_weight", "children") or row["calc"].has("weight")
    return Fraction() if weight.absent and row["calc"].has("extended_value") and not weighable else _pounds(weight)


def _weight_for_skills(row: Node) -> Fraction:
    weight = row["calc"]["extended_weight_for_skills"]
    return _weight(row) if weight.absent else _pounds(weight)


def _pounds(node: Node) -> Fraction:
    match = _WEIGHT.fullmatch(node.value.strip().lower()) if isinstance(node.value, str) else None
    if match is None or match[2] not in _POUNDS:
        raise node.refuse("a weight such as '2.5 lb'")
    return Fraction(match[1].replace(",", "")) * Fraction(_POUNDS[match[2]])
