"""Basic Lift and the load carried, and so encumbrance, which a .gcs file does not store."""

import math
from collections import defaultdict

from handhold import units
from handhold.rules.cp.hauling import basic_lift
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.weights import LIFTS

# As many as GCS keeps. Sums are rounded to them, because a load right on a limit is common.
_PLACES = 4


def read_load(sheet: Node) -> float:
    """In pounds. A top-level row's weight already covers its quantity and its contents."""
    return sum(map(_weight, sheet["equipment"].rows()))


def read_encumbrance(sheet: Node, notes: list[Note]) -> int:
    load, lift = read_load(sheet), _pounds(sheet["calc"]["basic_lift"])
    if lift < 0:
        raise sheet["calc"]["basic_lift"].refuse("0 lb or more")
    shown, for_skills = _level(load, lift), _level(load - _ignored_for_skills(sheet), lift)
    if for_skills != shown:
        text = f"The sheet shows encumbrance {shown}, but skills ignore some of the gear, so {for_skills} is used."
        notes.append(Note("encumbrance", "lighter_for_skills", text))
    return for_skills


def read_rested_lift(sheet: Node, st: Node, tired: bool) -> float:
    """GCS saves the Basic Lift of half ST for one who is tired, or who has no FP at all."""
    saved = _pounds(sheet["calc"]["basic_lift"])
    lifting_st = max(math.floor(st.number() + sheet["calc"]["lifting_st_bonus"].number(default=0)), 1)
    half = math.ceil(lifting_st / 2)
    if saved == basic_lift(half):
        return basic_lift(lifting_st)
    # Under another table of lifts, it is the figure that tiredness will lower to the saved one.
    return round(saved * (lifting_st / half) ** 2, 1) if tired and saved != basic_lift(lifting_st) else saved


def _level(load: float, lift: float) -> int:
    return sum(round(load - lifts * lift, _PLACES) > 0 for lifts in LIFTS)


def _ignored_for_skills(sheet: Node) -> float:
    """GCS saves a weight for skills on a row that they ignore, but not on the containers that it is in."""
    ignored: dict[Node | None, float] = defaultdict(float)
    for row in reversed(list(sheet["equipment"].descend("children"))):
        for_skills = row["calc"]["extended_weight_for_skills"]
        is_ignored = row["ignore_weight_for_skills"].flag() and row["equipped"].flag()
        holder = row.parent and row.parent.parent
        if not for_skills.absent:
            ignored[holder] += _weight(row) - _pounds(for_skills)
        elif is_ignored or ignored[row]:
            quantity, inside = row["quantity"].number(default=1), sum(map(_weight, row["children"].rows()))
            own = 0 if row["calc"]["weight"].absent else quantity * _pounds(row["calc"]["weight"])
            # A container may lighten its contents, and so the part of them that is ignored.
            contents = min(quantity * inside, _weight(row) - own)
            ignored[holder] += contents * ignored[row] / (inside or 1) + (_weight(row) - contents) * is_ignored
    return ignored[sheet]


def _weight(row: Node) -> float:
    weight = row["calc"]["extended_weight"]
    # GCS may leave out a zero, but only a row with nothing to weigh can be taken for one.
    weighable = row.has("weight", "base_weight", "children") or row["calc"].has("weight")
    return 0 if weight.absent and row["calc"].has("extended_value") and not weighable else _pounds(weight)


def _pounds(node: Node) -> float:
    pounds = units.amount(node.value, units.POUNDS) if isinstance(node.value, str) else None
    if pounds is None:
        raise node.refuse("a weight such as '2.5 lb'")
    return float(pounds)
