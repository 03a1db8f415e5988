"""Character files, as their programs saved them."""

import hashlib

from flask import g
from werkzeug.exceptions import RequestEntityTooLarge

from handhold import limits
from handhold.api.bodies import upload
from handhold.api.operations import Resource
from handhold.schemas.documents import Document, value_document
from handhold.schemas.records import ByExternalId, ImportedCharacterSchema, SheetSchema
from handhold.sheets import Sheet, read_sheet
from handhold.store import records
from handhold.store.visit import Visit

resource = Resource("sheets", "GCS files, Foundry actors (GURPS and Cairn) and Kettlewright exports.")


def _sheet() -> Sheet:
    raw = upload(limits.SHEET_BYTES).read()
    if len(raw) > limits.SHEET_BYTES:
        raise RequestEntityTooLarge
    # For an Idempotency-Key the file is the request, whatever form it came in.
    g.document = hashlib.sha256(raw).hexdigest()
    return read_sheet(raw)


@resource.operation("POST", "/sheets", "anyone", SheetSchema, upload=_sheet)
def read_character_sheet(body: Sheet) -> Document:
    """Read a character file.

    Send it as the body or as a form's file, up to 10 MB. It is recognised by its shape, and nothing is stored.
    """
    systems = {"tgs": value_document(body.tgs), "cp": value_document(body.cp)}
    return {"format": body.format, "name": body.name, **systems, "notes": body.notes}


@resource.operation(
    "POST",
    "/characters/imports",
    "gm",
    ImportedCharacterSchema,
    status=201,
    other_statuses=(200,),
    query=ByExternalId,
    upload=_sheet,
)
def import_character(visit: Visit, body: Sheet, query: Document) -> tuple[Document, int]:
    """Store a character from a file.

    With a known `external_id` it updates (200) that character's values in the sheet's system, and keeps the stored
    value of any field that it could only guess.
    """
    character, is_new = records.import_sheet(visit, body, query.get("external_id"))
    return {**character, "format": body.format}, 201 if is_new else 200
