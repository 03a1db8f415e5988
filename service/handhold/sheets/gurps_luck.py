"""Luck (Basic Set p. 66), whose grade and limitations each program writes in a place of its own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from handhold.sheets.gurps_names import bare_name
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted

# By grade, from plain Luck up. A climb counts as an hour of play.
_USES = (1, 2, 6)
_COSTS = (15, 30, 60)
_GRADES = ("luck", "extraordinary", "ridiculous")
_HOW_OFTEN = {1: "once", 2: "twice", 6: "six times"}
# Far above any real sheet. They bound the work on a file of nothing else.
_MOST_READ = 10
_MOST_MODIFIERS = 100

_NAME = re.compile(r"((extraordinary|ridiculous|active|aspected|defensive) )*luck( extraordinary| ridiculous)?")
_LEVEL = re.compile(r"luck \(?(?:level )?([1-3])\b", re.IGNORECASE)
_LIMITATION = re.compile(r"^(active|aspected|defensive)\b|[-\u2013\u2212][0-9]+%", re.IGNORECASE)
_PHRASE = re.compile(r"\w[^;,:()\[\]]*(?:, [-\u2013\u2212][0-9]+%)?")


@dataclass(frozen=True, slots=True)
class Luck:
    name: str
    level: float = 0
    modifiers: Sequence[str] = ()  # as the books write them, such as `Defensive, -20%`, or without the cost
    points: float = 0
    seems_disabled: bool = False

    @property
    def grade(self) -> int:
        words = {*re.findall(r"\w+", self.name.lower()), *(bare_name(one).split(" luck")[0] for one in self.modifiers)}
        level = int(match[1]) if (match := _LEVEL.match(self.name)) else min(int(self.level), len(_GRADES))
        return max(level - 1, *(grade for grade, word in enumerate(_GRADES) if word in words))

    @property
    def why_not(self) -> str | None:
        """Why it cannot be counted on in a climb."""
        if self.seems_disabled:
            return "costs no points, like a trait that was disabled in GCS"
        if limiting := next(filter(_LIMITATION.search, (*self.modifiers, *phrases(self.name))), None):
            return f"has the limitation {quoted(limiting)}"
        if 0 < self.points < _COSTS[self.grade]:
            return f"costs {self.points:g} points instead of {_COSTS[self.grade]}, which shows a limitation"
        return None


def is_luck(name: str) -> bool:
    return _NAME.fullmatch(bare_name(name)) is not None


def phrases(text: str) -> list[str]:
    """The parts of a name or a note, any of which may be a modifier."""
    return [phrase.strip() for phrase in _PHRASE.findall(text)]


def uses_of(found: Iterable[Luck], notes: list[Note]) -> int:
    lucks = [replace(luck, modifiers=luck.modifiers[:_MOST_MODIFIERS]) for luck in islice(found, _MOST_READ)]
    if limited := next((luck for luck in lucks if luck.why_not), None):
        text = f"{quoted(limited.name)} {limited.why_not}, so it gives no rerolls. If it should, set Luck by hand."
        notes.append(Note("luck", "trait", text))
    best = max((luck for luck in lucks if not luck.why_not), key=lambda luck: luck.grade, default=None)
    if best is None:
        return 0
    uses = _USES[best.grade]
    text = (
        f"{quoted(best.name)} lets the player reroll a failed roll and keep the best of three, {_HOW_OFTEN[uses]} "
        "in each climb that is started with Luck turned on."
    )
    notes.append(Note("luck", "trait", text))
    return uses
