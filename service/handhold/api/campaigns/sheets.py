"""Character files, as their programs saved them."""

import hashlib
from functools import wraps

from flask import Response, g

from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint, View, documented
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.uploads import FILE_BODY, uploaded_sheet
from handhold.api.plumbing.writes import writes
from handhold.play.documents import show, value_document
from handhold.play.sheet_import import new_character, updated_character
from handhold.play.views import show_record
from handhold.schemas.campaigns.sheets import ImportedCharacterSchema, ImportQuery, ImportQuerySchema, SheetSchema
from handhold.sheets.reading import read_sheet
from handhold.sheets.sheet import Sheet
from handhold.store import sheets
from handhold.store.access import Transaction

blp = Blueprint(
    "sheets",
    __name__,
    url_prefix="/v1",
    description="GCS and GCA 5 files, Foundry actors (GURPS and Cairn) and Kettlewright exports.",
)


def sheet_body(view: View) -> View:
    """Like `@blp.arguments`, for a body that is a character file."""

    @wraps(view)
    def read(*args: object, **kwargs: object) -> Response:
        return view(*args, _read_upload(), **kwargs)

    return documented(read, requestBody=FILE_BODY)


def _read_upload() -> Sheet:
    with uploaded_sheet() as raw:
        # For an Idempotency-Key the file is the request, whatever form it came in.
        g.document = hashlib.sha256(raw).hexdigest()
        return read_sheet(raw)


@blp.post("/sheets")
@sheet_body
@blp.response(200, SheetSchema)
def read_character_sheet(sheet: Sheet) -> Response:
    """Read a character file.

    Send it as the body or as a form's file, up to 10 MB. It is recognised by its shape, and nothing is stored.
    """
    systems = {"tgs": value_document(sheet.tgs), "cp": value_document(sheet.cp)}
    return reply({"format": sheet.format, "name": sheet.name, **systems, "notes": sheet.notes})


@blp.post("/characters/imports")
@token_required("gm")
@blp.query(ImportQuerySchema())
@sheet_body
@writes(None, repeatable=True)
@blp.response(201, ImportedCharacterSchema)
@blp.alt_response(200, schema=ImportedCharacterSchema, success=True)
@blp.alt_response(404, "Problem404")
@blp.alt_response(429, "Problem429")
def import_character(query: ImportQuery, sheet: Sheet, transaction: Transaction) -> Response:
    """Store a character from a file.

    It updates (200) the character with that `character_id`, or else with that `external_id`. Failing those,
    `match=name` updates the one character of that name, and is a 409 `several_matches` if there are more. A field that
    the sheet has changed since it was last read takes its new value, and every other keeps what the GM made of it.
    With `dry_run`, it stores nothing and answers 200, so that you can show `changes` and ask any `question` first.
    """
    if known := sheets.known(transaction, query.character_id, query.external_id, query.match and sheet.name):
        imported = updated_character(*known, sheet, query.external_id)
    else:
        imported = new_character(sheet, query.external_id)
    character = sheets.save(transaction, imported, dry_run=query.dry_run)
    shown = show_record(character) | show(imported) | {"format": sheet.format, "notes": imported.notes}
    return reply(shown, 200 if known or query.dry_run else 201)
