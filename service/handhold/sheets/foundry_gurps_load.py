"""A GURPS actor's encumbrance. Foundry saves the level that was last marked, which the gear may since have outgrown."""

from collections.abc import Sequence

from handhold.rules.cp.hauling import basic_lift
from handhold.sheets.foundry_gurps_rows import Gear
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.weights import LIFTS, read_pounds

# Coins and the like tip a load over its limit unnoticed. By less than this, the mark is left as the player had it.
_LEEWAY_LB = 1


def read_load(system: Node, version_1: bool, st: int, carried: Sequence[Gear], notes: list[Note]) -> tuple[int, float]:
    """The level of encumbrance, and all the carried gear in pounds."""
    marked, limits = _marked(system, version_1), _limits(system, st)

    def weighed(gear: Sequence[Gear], unit: str) -> float:
        return round(sum(each.pounds(unit) for each in gear), 2)

    def level_of(load: float) -> int:
        return sum(load > limit > 0 for limit in limits)

    # Gear is weighed in bare numbers, which may be pounds even if the limits are in kilograms. And a setting of the
    # world, which an export does not show, leaves out whatever is not equipped.
    metric = any(str(row["weight"].value).endswith("kg") for row in system["encumbrance"].keyed_rows())
    load = weighed(carried, "kg" if metric else "lb")
    lightest = min(load, weighed(carried, "lb"), weighed([each for each in carried if each.equipped], "lb"))
    level = max(marked, default=0)
    if len(marked) != 1:
        level = max(level, level_of(load))
        text = f"The actor does not have one level of encumbrance marked as current, so {level} is used."
        notes.append(Note("encumbrance", "encumbrance_unmarked", text))
    elif level_of(lightest) > level and lightest >= limits[level] + _LEEWAY_LB:
        text = f"Encumbrance {level} is marked, but the gear weighs at least {lightest:g} lb"
        level = level_of(lightest)
        notes.append(Note("encumbrance", "encumbrance_from_gear", f"{text}, so {level} is used."))
    elif level_of(load) > level:
        text = f"Encumbrance {level} is marked and is used, but all the gear may weigh {load:g} lb."
        notes.append(Note("encumbrance", "encumbrance_doubtful", text))
    return level, weighed(carried, "lb") if level_of(load) > level else load


def read_basic_lift(system: Node, version_1: bool, stored_st: int, live_st: int) -> float:
    """Both scores include Lifting ST. A lower figure on the actor is stale, or was imported while they were tired."""
    own = read_pounds(system["liftingmoving"]["basiclift"]) or _limits(system, stored_st)[0]
    return own if own > basic_lift(stored_st) and not version_1 else basic_lift(live_st)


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
    lift = own.get(0) or basic_lift(st)
    return [own.get(level) or lifts * lift for level, lifts in enumerate(LIFTS)]
