"""A GURPS actor's encumbrance. Foundry saves the level that was last marked, which the gear may since have outgrown."""

from handhold.sheets.foundry_gurps_rows import Rows
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.weights import LIFTS, read_pounds

# Coins and the like tip a load over its limit unnoticed. By less than this, the mark is left as the player had it.
_LEEWAY_LB = 1


def read_load(system: Node, rows: Rows) -> float:
    """In pounds. Gear is weighed in bare numbers, in the unit of the actor's limits."""
    metric = any(str(row["weight"].value).endswith("kg") for row in system["encumbrance"].keyed_rows())
    return round(sum(rows.gear_pounds("kg" if metric else "lb")), 2)


def read_encumbrance(system: Node, version_1: bool, st: int, load: float, notes: list[Note]) -> int:
    marked = _marked(system, version_1)
    level = max(marked, default=0)
    exceeded = [limit for limit in _limits(system, st) if load > limit > 0]
    if len(marked) != 1:
        level = max(level, len(exceeded))
        text = f"The actor does not have one level of encumbrance marked as current, so {level} is used."
        notes.append(Note("encumbrance", "encumbrance_unmarked", text))
    elif len(exceeded) > level:
        text = f"Encumbrance {level} is marked, but the carried gear weighs {load:g} lb"
        if load < exceeded[level] + _LEEWAY_LB:
            text += ". That is less than a pound too much, so the mark is used."
            notes.append(Note("encumbrance", "encumbrance_doubtful", text))
        else:
            level = len(exceeded)
            notes.append(Note("encumbrance", "encumbrance_from_gear", f"{text}, so {level} is used."))
    return level


def _marked(system: Node, version_1: bool) -> set[int]:
    # Version 1 saves only the level last chosen by hand. Its rows are live, and come from the Foundry module.
    if version_1 and not system.has("encumbrance"):
        return {system["additionalresources"]["currentEncumbrance"].whole(0, 4, default=0)}
    marked = {row["level"].whole(0, 4) for row in system["encumbrance"].keyed_rows() if row["current"].flag()}
    # It marks no row when the load is past the heaviest.
    return {4} if version_1 and not marked else marked


def _limits(system: Node, st: int) -> list[float]:
    """The most that each level allows. A stat block, or an actor that was typed in, leaves them at 0."""
    rows = (row for row in system["encumbrance"].keyed_rows() if row.has("weight"))
    own = {row["level"].whole(0, 4): read_pounds(row["weight"]) for row in rows}
    from_st = st * st / 5
    basic_lift = own.get(0) or (round(from_st) if from_st >= 10 else from_st)
    return [own.get(level) or lifts * basic_lift for level, lifts in enumerate(LIFTS)]
