"""Characters and obstacles, and what every stored record shares."""

from dataclasses import dataclass, replace
from typing import ClassVar

from marshmallow import ValidationError, post_load, validate, validates_schema

from handhold import limits
from handhold.play.documents import Document
from handhold.play.records import Character, ObstacleRecord, Record
from handhold.schemas.games.cp import CpClimberSchema, CpClimberShown, CpObstacleShown, StoredCpObstacleSchema
from handhold.schemas.games.patches import merge_patch, merged
from handhold.schemas.games.terms import TermsSchema
from handhold.schemas.games.tgs import TgsClimberSchema, TgsClimberShown, TgsObstacleSchema, TgsObstacleShown
from handhold.schemas.plumbing.base import AnyField, Loads, Reply, Request, T, load, nullable, shown
from handhold.schemas.plumbing.inputs import Flag, Key, Part, Text, Whole
from handhold.schemas.plumbing.outputs import part, several, shows, string
from handhold.store.records import R
from handhold.store.rows import DEFAULT_PAGE, PageQuery

_IS_CURSOR = validate.Regexp("^[0-9]{1,9}$", error="Must be the next of an earlier page.")


def page_of(item: type[Reply]) -> type[Reply]:
    declared = {
        "items": several(item, "This page."),
        "next": nullable(string("The `cursor` of the next page, if any.")),
    }
    return type(f"{item.__name__.removesuffix('Schema')}List", (Reply,), declared)


class Paging(Request):
    limit = Whole(1, limits.PAGE, f"The most items to return. By default {DEFAULT_PAGE}.")
    cursor = Key(limits.ID, "The `next` of the page before.", validate=_IS_CURSOR, post_load=int)


class PageQuerySchema(Loads[PageQuery], Paging):
    model = PageQuery


class ByExternalId(Request):
    external_id = Key(limits.EXTERNAL_ID, "Your own id for this, unique among the campaign's records of its kind.")


class ListQuery(PageQuerySchema, ByExternalId):
    pass


class Guarded(Request):
    expected_version = Whole(0, limits.VERSION, "Refuses with a 409 `stale_version` unless this is the version now.")


@dataclass(frozen=True, slots=True)
class Edit:
    expected_version: int | None
    changes: Document


class Renaming(Guarded):
    """A JSON merge patch. Read-only fields are ignored, so that a record can be read, edited and sent back."""

    keeps_null = True
    ignores: ClassVar[frozenset[str]] = frozenset({"id", "version", "created_at"})
    name = Text(limits.NAME, "For people.")

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        field_obj.allow_none = field_name != "name"

    @post_load
    def make(self, data: Document, **_options: object) -> Edit:
        cleared = {name: False for name, value in data.items() if value is None and type(self.fields[name]) is Flag}
        return Edit(data.pop("expected_version", None), data | cleared)


class RecordPatch(Renaming, ByExternalId):
    pass


class NewRecord(Loads[T], ByExternalId):
    name = Text(limits.NAME, "For people.", required=True)

    @validates_schema
    def check_systems(self, data: Document, **_options: object) -> None:
        if "tgs" not in data and "cp" not in data:
            raise ValidationError("Needed: a record has cp, tgs or both.", "cp")


class NewCharacterSchema(NewRecord[Character]):
    """Needs `tgs`, `cp` or both."""

    model = Character
    tgs = Part(TgsClimberSchema, "As a Cairn character.", allow_none=True)
    cp = Part(CpClimberSchema, "As a GURPS character.", allow_none=True)


class NewObstacleSchema(NewRecord[ObstacleRecord]):
    """Needs `tgs`, `cp` or both."""

    model = ObstacleRecord
    tgs = Part(TgsObstacleSchema, "For Cairn.", allow_none=True)
    cp = Part(StoredCpObstacleSchema, "For GURPS.", allow_none=True)
    terms = Part(TermsSchema, "For the climbs that start from it.", allow_none=True)


@dataclass(frozen=True, slots=True)
class RecordEdit(Edit):
    whole: Request  # the schema that the edited record must pass

    def apply(self, record: R) -> R:
        document = {"name": record.name, "external_id": record.external_id} | self.changes
        for name in self.whole.fields.keys() & {"tgs", "cp", "terms"}:
            patch = self.changes.get(name, {} if getattr(record, name) else None)
            document[name] = None if patch is None else merged(getattr(record, name), patch)
        edited: R = load(self.whole, document)
        return replace(edited, id=record.id, version=record.version, created_at=record.created_at)


class SystemsPatch(RecordPatch):
    whole: ClassVar[Request]

    @post_load
    def make(self, data: Document, **_options: object) -> RecordEdit:
        return RecordEdit(data.pop("expected_version", None), data, self.whole)


class CharacterPatchSchema(SystemsPatch):
    ignores = RecordPatch.ignores | {"format", "notes", "created", "changes", "question"}
    whole = NewCharacterSchema()
    tgs = merge_patch(TgsClimberSchema, description="Merged in; null removes the system.")
    cp = merge_patch(CpClimberSchema, description="Merged in; null removes the system.")


class ObstaclePatchSchema(SystemsPatch):
    whole = NewObstacleSchema()
    tgs = merge_patch(TgsObstacleSchema, description="Merged in; null removes the system.")
    cp = merge_patch(StoredCpObstacleSchema, description="Merged in; null removes the system.")
    terms = merge_patch(TermsSchema, description="Merged in; null removes them all.")


class Systems(Reply):
    tgs = nullable(part(TgsClimberShown, "As a Cairn character."))
    cp = nullable(part(CpClimberShown, "As a GURPS character."))


@shows(Record)
class CharacterSchema(Systems):
    pass


@shows(ObstacleRecord)
class ObstacleSchema(Reply):
    tgs = nullable(part(TgsObstacleShown, "For Cairn."))
    cp = nullable(part(CpObstacleShown, "For GURPS."))
    terms = nullable(part(shown(TermsSchema, *TermsSchema().fields), "Those that were given."))
