"""Characters and obstacles, and what every stored record shares."""

from typing import Any, ClassVar, Literal

from marshmallow import ValidationError

from handhold import limits
from handhold.schemas.base import Reply, Request, nullable
from handhold.schemas.cp import CpClimberSchema, CpClimberShown, CpObstacleShown, StoredCpObstacleSchema
from handhold.schemas.inputs import Key, Part, Text, Whole, merge_patch
from handhold.schemas.outputs import code, integer, moment, one_of, part, several, string
from handhold.schemas.tgs import TgsClimberSchema, TgsClimberShown, TgsObstacleSchema, TgsObstacleShown
from handhold.sheets import NOTE_CODES, Format

Kind = Literal["character", "obstacle", "climb"]

DEFAULT_PAGE = 50


def external_id(**options: Any) -> Key:
    return Key(limits.EXTERNAL_ID, "Your own id for this, unique among the campaign's records of its kind.", **options)


def page_of(item: type[Reply]) -> type[Reply]:
    declared = {
        "items": several(item, "This page."),
        "next": nullable(string("The `cursor` of the next page, if any.")),
    }
    return type(f"{item.__name__.removesuffix('Schema')}List", (Reply,), declared)


class Cursor(Whole):
    """A string to clients, which pass it back as they got it and must not count on its being a number."""

    def __init__(self) -> None:
        super().__init__(0, limits.VERSION, "")
        self.metadata = {"description": "The `next` of the page before.", "type": "string", "pattern": "^[0-9]{1,9}$"}


class Paging(Request):
    limit = Whole(1, limits.PAGE, f"The most items to return. By default {DEFAULT_PAGE}.")
    cursor = Cursor()


class ByExternalId(Request):
    external_id = external_id()


class ListQuery(Paging, ByExternalId):
    pass


class Guarded(Request):
    expected_version = Whole(0, limits.VERSION, "Refuses with a 409 `stale_version` unless this is the version now.")


class Renaming(Guarded):
    """A JSON merge patch. Read-only fields are ignored, so that a record can be read, edited and sent back."""

    keeps_null = True
    ignores: ClassVar[frozenset[str]] = frozenset({"id", "version", "created_at"})
    name = Text(limits.NAME, "For people.")

    def on_bind_field(self, field_name: str, field_obj: Any) -> None:
        field_obj.allow_none = field_name != "name"


class RecordPatch(Renaming, ByExternalId):
    pass


class NewRecord(ByExternalId):
    name = Text(limits.NAME, "For people.", required=True)

    def build(self, loaded: dict[str, Any]) -> Any:
        if "tgs" not in loaded and "cp" not in loaded:
            raise ValidationError({"cp": ["Needed: a record has cp, tgs or both."]})
        return loaded


class NewCharacterSchema(NewRecord):
    """Needs `tgs`, `cp` or both."""

    tgs = Part(TgsClimberSchema, "As a Cairn character.", allow_none=True)
    cp = Part(CpClimberSchema, "As a GURPS character.", allow_none=True)


class NewObstacleSchema(NewRecord):
    """Needs `tgs`, `cp` or both."""

    tgs = Part(TgsObstacleSchema, "For Cairn.", allow_none=True)
    cp = Part(StoredCpObstacleSchema, "For GURPS.", allow_none=True)


class CharacterPatchSchema(RecordPatch):
    ignores = RecordPatch.ignores | {"format", "notes"}
    tgs = merge_patch(TgsClimberSchema, description="Merged in; null removes the system.")
    cp = merge_patch(CpClimberSchema, description="Merged in; null removes the system.")


class ObstaclePatchSchema(RecordPatch):
    tgs = merge_patch(TgsObstacleSchema, description="Merged in; null removes the system.")
    cp = merge_patch(StoredCpObstacleSchema, description="Merged in; null removes the system.")


class Stored(Reply):
    id = string(f"Opaque, and at most {limits.ID} characters.")
    name = string("For people.")
    version = integer("Starts at 0, and rises with every change.")
    created_at = moment("In UTC.")


class Record(Stored):
    external_id = nullable(string("Your own id for this."))


class Systems(Reply):
    tgs = nullable(part(TgsClimberShown, "As a Cairn character."))
    cp = nullable(part(CpClimberShown, "As a GURPS character."))


class CharacterSchema(Systems, Record):
    pass


class ObstacleSchema(Record):
    tgs = nullable(part(TgsObstacleShown, "For Cairn."))
    cp = nullable(part(CpObstacleShown, "For GURPS."))


class NoteSchema(Reply):
    field = string("The climber's field that it is about.")
    code = code(NOTE_CODES, "For programs.")
    text = string("What was guessed, and from what.")


class Noted(Reply):
    format = one_of(Format, "The program that saved the file.")
    notes = several(NoteSchema, "What had to be guessed. A PATCH puts a wrong guess right.")


class SheetSchema(Noted, Systems):
    name = nullable(string("Null when the sheet has none."))


class ImportedCharacterSchema(Noted, CharacterSchema):
    pass
