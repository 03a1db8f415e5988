"""A campaign's characters and obstacles."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Table

from handhold.schemas.base import Request, load
from handhold.schemas.documents import Document, merged, value_document
from handhold.schemas.records import NewCharacterSchema, NewObstacleSchema
from handhold.sheets import Sheet
from handhold.store import rows, tables
from handhold.store.visit import Visit

SYSTEMS = ("tgs", "cp")
UNNAMED = "Unnamed character"


def columns(record: Mapping[str, Any]) -> Document:
    """A loaded character or obstacle, as its row holds it."""
    systems = {system: value_document(record.get(system)) for system in SYSTEMS}
    return {"external_id": None, **record, **systems}


def show(row: rows.Row) -> Document:
    return {**rows.heading(row), "tgs": row.tgs, "cp": row.cp}


@dataclass(frozen=True)
class Records:
    table: Table
    schema: Request

    def create(self, visit: Visit, record: Mapping[str, Any]) -> Document:
        return show(rows.add(visit, self.table, **columns(record)))

    def read(self, visit: Visit, record_id: str) -> Document:
        return show(rows.find(visit, self.table, record_id))

    def page(self, visit: Visit, query: Mapping[str, Any]) -> Document:
        return rows.page(visit, self.table, query, show)

    def edit(self, visit: Visit, record_id: str, patch: Mapping[str, Any]) -> Document:
        row = rows.find(visit, self.table, record_id)
        rows.guard(row, patch)
        record = {name: patch.get(name, getattr(row, name)) for name in ("name", "external_id", *SYSTEMS)}
        for system in SYSTEMS:
            if patch.get(system) is not None:
                record[system] = merged(getattr(row, system), patch[system])
        return show(rows.change(visit, self.table, row, columns(load(self.schema, record))))

    def remove(self, visit: Visit, record_id: str) -> None:
        rows.remove(visit, self.table, record_id)


characters = Records(tables.characters, NewCharacterSchema())
obstacles = Records(tables.obstacles, NewObstacleSchema())


def import_sheet(visit: Visit, sheet: Sheet, external_id: str | None) -> tuple[Document, bool]:
    """The character with its notes, and whether it is new. An update keeps what the sheet can only guess."""
    system = "cp" if sheet.cp else "tgs"
    known = rows.find_external(visit, tables.characters, external_id)
    if known is None:
        record = {"name": sheet.name or UNNAMED, "external_id": external_id, system: sheet.cp or sheet.tgs}
        return characters.create(visit, record) | {"notes": sheet.notes}, True
    stored, values = getattr(known, system), value_document(sheet.cp or sheet.tgs)
    kept = {field: stored.get(field) for field in sheet.guessed if stored and stored.get(field) != values.get(field)}
    record = {name: getattr(known, name) for name in ("external_id", *SYSTEMS)}
    record |= {"name": sheet.name or known.name, system: values | kept}
    row = rows.change(visit, tables.characters, known, columns(load(characters.schema, record)))
    return show(row) | {"notes": sheet.notes_keeping(kept)}, False
