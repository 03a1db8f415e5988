"""What the two Cairn formats share. Neither marks rope, gear or skill, so those are guessed from names."""

import re
from collections.abc import Iterable, Sequence

from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted

SLOTS = 10
HEAVY_ARMOR = 3

# Both programs translate the names of items.
_ROPE = re.compile(r"\b(ropes?|lina|cordas?|cordes?|cuerdas?|soga|\w{0,12}seil|reb|мотузка|вер[её]вка)\b", re.I)
_GEAR = re.compile(
    r"\b(grappl(ing|e)[ -]?hooks?|grapnels?|pitons?|crampons?|pulleys?|ice axes?|spiked boots|spike and cord"
    r"|climb(ing|er.?s) (gear|kit|spikes?|claws?|harness|picks?|axes?|boots|gloves|tools|equipment)"
    r"|kotwiczka|arpéu|grappin|enterhaken|wurfhaken)\b",
    re.I,
)
_SKILL = re.compile(r"\b(climb(er|ing)|mountaineer(ing)?|alpinist|acrobat(ics)?|burglar|steeplejack)\b", re.I)
_SPELL = re.compile(r"\b(spell ?book|scroll)\b", re.I)
# A name says what a thing is well within this. It bounds the work of searching.
_NAME_LENGTH = 300


def guess_rope(item_names: Sequence[str], notes: list[Note]) -> bool:
    return _guess("carries_rope", _ROPE, _things(item_names), "carried item's name", "a rope", notes)


def guess_gear(item_names: Sequence[str], notes: list[Note]) -> bool:
    return _guess("climbing_gear", _GEAR, _things(item_names), "carried item's name", "climbing gear", notes)


def guess_skill(backgrounds: Sequence[str], notes: list[Note]) -> bool:
    return _guess("skilled", _SKILL, backgrounds, "background", "skill at climbing", notes)


def _things(item_names: Sequence[str]) -> list[str]:
    return [name for name in item_names if not _SPELL.search(name[:_NAME_LENGTH])]


def _guess(field: str, words: re.Pattern[str], names: Iterable[str], source: str, what: str, notes: list[Note]) -> bool:
    found = next((name for name in names if words.search(name[:_NAME_LENGTH])), None)
    if found is None:
        notes.append(Note(field, "none_recognised", f"No {source} suggests {what}."))
    else:
        notes.append(Note(field, "guessed_from_name", f"{quoted(found)} is taken to mean {what}."))
    return found is not None
