"""Importing a character file, and what was read from it."""

from dataclasses import dataclass
from typing import Literal

from handhold.play.sheet_import import Imported
from handhold.schemas.campaigns.records import ByExternalId, CharacterSchema, Systems
from handhold.schemas.climbs.climbs import climber_key
from handhold.schemas.plumbing.base import Loads, Reply, nullable
from handhold.schemas.plumbing.inputs import Choice, Flag
from handhold.schemas.plumbing.outputs import code, one_of, several, shows, string
from handhold.sheets.sheet import NOTE_CODES, Note, SheetFormat

Match = Literal["name"]


@dataclass(frozen=True, kw_only=True)
class ImportQuery:
    character_id: str | None = None
    external_id: str | None = None
    match: Match | None = None
    dry_run: bool = False


class ImportQuerySchema(Loads[ImportQuery], ByExternalId):
    model = ImportQuery
    character_id = climber_key("Updates this character, whatever the sheet's name.")
    match = Choice(Match, "With `name`, updates the one character who has the sheet's name, or whose last sheet had.")
    dry_run = Flag("Stores nothing, and answers with what would be stored. A new character's `id` is not kept.")


@shows(Note)
class NoteSchema(Reply):
    code = code(NOTE_CODES, "For programs.")


class Noted(Reply):
    format = one_of(SheetFormat, "The program that saved the file.")
    notes = several(NoteSchema, "What had to be guessed, which a PATCH puts right; and the edits kept or replaced.")


class SheetSchema(Noted, Systems):
    name = nullable(string("Null when the sheet has none."))


@shows(Imported)
class ImportedCharacterSchema(Noted, CharacterSchema):
    pass
