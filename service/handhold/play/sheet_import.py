"""A character file as a campaign's character, new or brought up to date."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from handhold.play.documents import Document, as_fields
from handhold.play.records import Character
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.hauling import basic_lift
from handhold.rules.cp.thrust import thrust
from handhold.rules.refusals import NotNow
from handhold.rules.tgs.values import TgsClimber
from handhold.sheets.sheet import Note, Sheet
from handhold.text import sheet_updates as words

UNNAMED = "Unnamed character"
# A level means nothing apart from the attribute that it is based on.
_CLIMBING = {"climbing", "climbing_based_on"}
# These pass with rest, so a newer sheet knows better than an older edit.
_PASSING = {"injury", "tired"}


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
    created: Annotated[bool, "Whether this is a new character, and not an update."] = False
    changes: Annotated[Sequence[str], "A sentence for each figure that an update changes."] = ()
    question: Annotated[str | None, "What to ask first, if it replaces typed figures or may be someone else's."] = None


def new_character(sheet: Sheet, external_id: str | None) -> Imported:
    character = Character(name=sheet.name or UNNAMED, external_id=external_id, tgs=sheet.tgs, cp=sheet.cp)
    return Imported(character, LastRead(sheet.tgs, sheet.cp), sheet.notes, created=True)


def namesake(name: str, among: Sequence[tuple[Character, LastRead]]) -> tuple[Character, LastRead] | None:
    """The one character who has a sheet's name or, failing that, who had it before they were renamed."""
    found = [each for each in among if is_among(name, [each[0].name])]
    found = found or [each for each in among if is_among(name, _sheet_names(*each))]
    if len(found) > 1:
        ids = [character.id for character, _ in found]
        raise NotNow("several_matches", words.several_matches(name, ids), matching_ids=ids)
    return found[0] if found else None


def _sheet_names(character: Character, last: LastRead) -> list[str]:
    """With no last sheet, the figures themselves may still bear the name of the sheet that they came from."""
    read = [climber.name or UNNAMED for climber in (last.tgs, last.cp) if climber]
    return read or [climber.name for climber in (character.tgs, character.cp) if climber and climber.name]


def is_among(name: str, names: Iterable[str]) -> bool:
    def folded(name: str) -> str:
        return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()

    return folded(name) in map(folded, names)


def updated_character(known: Character, last: LastRead, sheet: Sheet, external_id: str | None) -> Imported:
    """A field that the sheet has changed takes the new value. Any other keeps what the GM made of it."""
    system = "cp" if sheet.cp else "tgs"
    stored, earlier, read = (getattr(each, system) for each in (known, last, sheet))
    new = as_fields(read)
    now = as_fields(stored or read) | {"name": known.name}
    blank = sheet.untold | (set() if sheet.name else {"name"})
    had_this_name = is_among(sheet.name or UNNAMED, _sheet_names(known, last))
    if stored and earlier:
        old = as_fields(earlier)
    else:
        # With no earlier sheet to tell an edit by, a stored value is kept only where the sheet could but guess.
        old = now | {name: new[name] for name in sheet.guessed | ({"name"} if had_this_name else set())}
    taken, notes = _compared(now, old, new, blank, sheet)
    typed_in = {note.field for note in notes if note.code == "replaced"} if earlier else taken
    updated = replace(stored or read, **{name: new[name] for name in taken})
    remembered = replace(read, **{name: getattr(earlier or read, name) for name in blank})
    name = new["name"] if "name" in taken else known.name
    character = replace(known, name=name, external_id=external_id or known.external_id, **{system: updated})

    before, after = _figures(stored or read, known.name), _figures(updated, name)
    changed = [field for field in after if before[field] != after[field]]
    changes = [words.change(field, before[field], after[field]) for field in changed]
    is_theirs = had_this_name or is_among(sheet.name or UNNAMED, [known.name])
    question = words.question(known.name, sheet.name, is_theirs, [field for field in changed if field in typed_in])
    changes = changes if stored else [words.added(system), *changes]
    return Imported(character, replace(last, **{system: remembered}), notes, changes=changes, question=question)


def _figures(climber: CpClimber | TgsClimber, name: str) -> Document:
    """As they count in play, so that writing out what already followed from ST is no change."""
    figures = {"name": name} | {field: value for field, value in as_fields(climber).items() if field != "name"}
    if isinstance(climber, CpClimber):
        from_st = {"hp": climber.st, "thrust": str(thrust(climber.st)), "basic_lift": basic_lift(climber.st)}
        figures |= {field: value for field, value in from_st.items() if figures[field] is None}
    return figures


def _compared(
    now: Document, old: Document, new: Document, blank: frozenset[str], sheet: Sheet
) -> tuple[set[str], tuple[Note, ...]]:
    """The fields to take from the sheet, and the notes."""
    changed = {name for name in new.keys() - blank if new[name] != old[name] or name in _PASSING}
    changed |= _CLIMBING if changed & _CLIMBING else set()
    unedited, notes = old | {"name": old["name"] or UNNAMED}, []
    for name in (name for name in new if name not in blank and now[name] != new[name]):
        if name not in changed:
            notes.append(Note(name, "kept", words.kept(name, now[name], new[name])))
        elif now[name] != unedited[name]:
            notes.append(Note(name, "replaced", words.replaced(name, now[name], new[name])))
    overruled = sheet.guessed & {note.field for note in notes if note.code == "kept"}
    return changed, (*notes, *(note for note in sheet.notes if note.field not in overruled))
