"""A character file as a campaign's character, new or brought up to date."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from handhold.play.documents import Document, as_fields
from handhold.play.records import Character
from handhold.rules.cp.climber import CpClimber
from handhold.rules.refusals import NotNow
from handhold.rules.tgs.values import TgsClimber
from handhold.sheets import Note, Sheet

UNNAMED = "Unnamed character"
_MOST_IDS_SHOWN = 10
# A level means nothing apart from the attribute that it is based on.
_CLIMBING = {"climbing", "climbing_based_on"}
# For notes, where a field's own name will not do.
_LABELS = {
    **{name: name.upper() for name in ("st", "dx", "hp")},
    **{name: name.capitalize() for name in ("climbing", "catfall", "acrobatics", "luck")},
    "name": "the name",
    "strength": "STR",
    "dexterity": "DEX",
    "climbing_based_on": "Climbing's attribute",
    "unarmed": "unarmed skill",
    "weight_lb": "weight in pounds",
    "skilled": "skill at climbing",
    "carries_rope": "carrying a rope",
}


@dataclass(frozen=True, slots=True)
class LastRead:
    """What a character's sheet gave in each system, when it was last read."""

    tgs: TgsClimber | None = None
    cp: CpClimber | None = None


@dataclass(frozen=True, slots=True)
class Imported:
    character: Character
    last_read: LastRead
    notes: Sequence[Note]


def new_character(sheet: Sheet, external_id: str | None) -> Imported:
    character = Character(name=sheet.name or UNNAMED, external_id=external_id, tgs=sheet.tgs, cp=sheet.cp)
    return Imported(character, LastRead(sheet.tgs, sheet.cp), sheet.notes)


def namesake(sheet: Sheet, characters: Sequence[Character], last_read: Mapping[str, LastRead]) -> Character | None:
    """The one character who has the sheet's name or, failing that, whose last sheet had it."""

    def is_called(*names: str | None) -> bool:
        return any(name and sheet.name and _folded(name) == _folded(sheet.name) for name in names)

    found = [each for each in characters if is_called(each.name)]
    found = found or [each for each in characters if is_called(*_names(last_read[each.id]))]
    if len(found) > 1:
        ids = [character.id for character in found]
        detail = (
            f"{len(found)} characters are or were called {sheet.name} (ids {', '.join(ids[:_MOST_IDS_SHOWN])}). "
            "Give the character_id of the one to update."
        )
        raise NotNow("several_matches", detail, matching_ids=ids)
    return found[0] if found else None


def _names(last: LastRead) -> list[str | None]:
    return [climber.name for climber in (last.tgs, last.cp) if climber]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def updated_character(known: Character, last: LastRead, sheet: Sheet, external_id: str | None) -> Imported:
    """A field that the sheet has changed takes the new value. Any other keeps what the GM made of it."""
    system = "cp" if sheet.cp else "tgs"
    stored, earlier, read = (getattr(each, system) for each in (known, last, sheet))
    new = as_fields(read)
    now = as_fields(stored or read) | {"name": known.name}
    blank = sheet.untold | (set() if sheet.name else {"name"})
    if stored and earlier:
        taken, notes = _compared(now, as_fields(earlier), new, blank, sheet)
    else:
        # With no earlier sheet to tell an edit by, a stored value is kept only where the sheet could but guess.
        taken = new.keys() - sheet.guessed - blank - ({"name"} if sheet.name in _names(last) else set())
        notes = sheet.notes_keeping([name for name in sheet.guessed if now[name] != new[name]])
    updated = replace(stored or read, **{name: new[name] for name in taken})
    remembered = replace(read, **{name: getattr(earlier or read, name) for name in blank})
    name = new["name"] if "name" in taken else known.name
    character = replace(known, name=name, external_id=external_id or known.external_id, **{system: updated})
    return Imported(character, replace(last, **{system: remembered}), notes)


def _compared(
    now: Document, old: Document, new: Document, blank: frozenset[str], sheet: Sheet
) -> tuple[set[str], tuple[Note, ...]]:
    """The fields that the sheet has changed, and the notes."""
    changed = {name for name in new.keys() - blank if new[name] != old[name]}
    changed |= _CLIMBING if changed & _CLIMBING else set()
    unedited, notes = old | {"name": old["name"] or UNNAMED}, []
    for name in (name for name in new if name not in blank and now[name] != new[name]):
        own = f"{_LABELS.get(name, name.replace('_', ' '))} ({_shown(now[name])})"
        if name not in changed:
            text = f"The stored value of {own} is kept, although the sheet differs ({_shown(new[name])})."
            notes.append(Note(name, "kept", text))
        elif now[name] != unedited[name]:
            text = f"Your edit to {own} is replaced by the sheet's new value ({_shown(new[name])})."
            notes.append(Note(name, "replaced", text))
    overruled = sheet.guessed & {note.field for note in notes if note.code == "kept"}
    return changed, (*notes, *(note for note in sheet.notes if note.field not in overruled))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value).upper() if value in ("dx", "st") else str(value)
