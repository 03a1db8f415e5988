"""Luck (Basic Set p. 66), whose grade and limitations each program writes in a place of its own."""

import re
from collections.abc import Sequence

from handhold.sheets.gurps_names import bare_name
from handhold.sheets.gurps_traits import Trait
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted

# By grade, from plain Luck up. A climb counts as an hour of play.
_USES = (1, 2, 6)
_COSTS = (15, 30, 60)
_GRADES = ("luck", "extraordinary", "ridiculous")
_HOW_OFTEN = ("once", "twice", "six times")
# Far above any real sheet. It bounds the work on a file of nothing else.
_MOST_READ = 10

_NAME = re.compile(r"((extraordinary|ridiculous|active|aspected|defensive) )*luck( extraordinary| ridiculous)?")
_LEVEL = re.compile(r"luck \(?(?:level )?([1-3])\b", re.IGNORECASE)
_LIMITATION = re.compile(r"^(active|aspected|defensive)\b|[-\u2013\u2212][0-9]+%", re.IGNORECASE)


def uses_of(traits: Sequence[Trait], notes: list[Note]) -> int:
    lucks = [one for one in traits if _NAME.fullmatch(bare_name(one.name)) and not one.is_heading][:_MOST_READ]
    if limited := next(filter(_why_not, lucks), None):
        text = f"{quoted(limited.name)} {_why_not(limited)}, so it gives no rerolls. If it should, set Luck by hand."
        notes.append(Note("luck", "trait", text))
    best = max((luck for luck in lucks if not _why_not(luck)), key=_grade, default=None)
    if best is None:
        return 0
    grade = _grade(best)
    reroll = f"reroll a failed roll and keep the best of three, {_HOW_OFTEN[grade]} in each climb"
    notes.append(Note("luck", "trait", f"{quoted(best.name)} lets the player {reroll}."))
    return _USES[grade]


def _grade(luck: Trait) -> int:
    words = {*re.findall(r"\w+", luck.name.lower()), *(bare_name(one).split(" luck")[0] for one in luck.modifiers)}
    level = int(match[1]) if (match := _LEVEL.match(luck.name)) else min(int(luck.level), len(_GRADES))
    return max(level - 1, *(grade for grade, word in enumerate(_GRADES) if word in words))


def _why_not(luck: Trait) -> str | None:
    cost = _COSTS[_grade(luck)]
    return luck.why_not(_LIMITATION, cost, cost)
