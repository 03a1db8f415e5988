"""What the two Cairn formats share. Neither marks rope, gear or skill, so those are guessed from names."""

from collections.abc import Sequence

from handhold.rules.refusals import Invalid
from handhold.sheets.cairn_words import GEAR, ROPE, SKILL, SPELL
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted, unaccented

SLOTS = 10
HEAVY_ARMOR = 3

# A name says what a thing is well within this. It bounds the work of searching.
_NAME_LENGTH = 100


def check_system(name: str) -> None:
    """Other systems keep the same abilities, but count slots and armour in their own ways."""
    if name not in ("", "cairn"):
        detail = f"This character is from the system {quoted(name)}, and only 'cairn' can be read. Type the figures in."
        raise Invalid("unknown_sheet", detail)


def guesses(item_names: Sequence[str], backgrounds: Sequence[str], notes: list[Note]) -> dict[str, bool]:
    """A climber's fields for gear, skill and rope."""
    guessed = {}
    for field, what, source, names, suggests in (
        ("climbing_gear", "climbing gear", "carried item's name", item_names, _is_gear),
        ("skilled", "skill at climbing", "background", backgrounds, SKILL.search),
        ("carries_rope", "a rope", "carried item's name", item_names, _is_rope),
    ):
        found = next((name for name in names if suggests(unaccented(name[:_NAME_LENGTH]).lower())), None)
        if found is None:
            notes.append(Note(field, "none_recognised", f"No {source} suggests {what}."))
        else:
            notes.append(Note(field, "guessed_from_name", f"{quoted(found)} is taken to mean {what}."))
        guessed[field] = found is not None
    return guessed


def _is_rope(name: str) -> bool:
    # Some names of gear have a rope in them, such as Espigão e Corda.
    return bool(ROPE.search(GEAR.sub("", name))) and not SPELL.search(name)


def _is_gear(name: str) -> bool:
    return bool(GEAR.search(name)) and not SPELL.search(name)
