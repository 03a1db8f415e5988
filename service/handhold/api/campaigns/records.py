"""A campaign's characters and its obstacles, which have the same five routes."""

from flask import Response

from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import no_content, page_reply, reply
from handhold.api.plumbing.writes import writes
from handhold.play.views import show_record
from handhold.schemas.campaigns import records as schemas
from handhold.schemas.plumbing.base import Reply
from handhold.store import records
from handhold.store.access import Transaction
from handhold.store.records import R, Records
from handhold.store.rows import PageQuery

_TAKEN = "An `external_id` that is taken is a 409 with the `existing_id`."
_DERIVED = "Values that follow from others, such as thrust or a preset's figures, are absent unless they were given."
_COPIED = "Climbs that have begun keep their own copy, which only an adjustment changes."


def _routes(kind: str, stored: Records[R], patch: schemas.SystemsPatch, shown: type[Reply]) -> Blueprint:
    about = f"A campaign's {kind}s, in either system or both. For the GM."
    blp = Blueprint(f"{kind}s", __name__, url_prefix=f"/v1/{kind}s", description=about)

    @blp.post("", endpoint=f"create_{kind}")
    @blp.doc(summary=f"Add one {kind}.", description=_TAKEN)
    @token_required("gm")
    @blp.arguments(patch.whole)
    @writes(stored.list_version, repeatable=True)
    @blp.response(201, shown)
    def create(record: R, transaction: Transaction) -> Response:
        return reply(show_record(stored.add(transaction, record)), 201)

    @blp.get("", endpoint=f"list_{kind}s")
    @blp.doc(summary=f"List the {kind}s.", description="Newest first.")
    @token_required("gm")
    @blp.query(schemas.ListQuery())
    @conditional(stored.list_version)
    @blp.response(200, schemas.page_of(shown))
    def page(query: PageQuery, transaction: Transaction) -> Response:
        return page_reply(stored.page(transaction, query), show_record)

    @blp.get("/<record_id>", endpoint=f"get_{kind}")
    @blp.doc(summary=f"Read one {kind}.", description=_DERIVED)
    @token_required("gm")
    @conditional(stored.version)
    @blp.response(200, shown)
    def read(transaction: Transaction, record_id: str) -> Response:
        return reply(show_record(stored.find(transaction, record_id)))

    @blp.patch("/<record_id>", endpoint=f"edit_{kind}")
    @blp.doc(summary=f"Edit one {kind}.", description=f"A JSON merge patch. {_COPIED}")
    @token_required("gm")
    @blp.arguments(patch, required=False)
    @writes(stored.version)
    @blp.response(200, shown)
    def change(edit: schemas.RecordEdit, transaction: Transaction, record_id: str) -> Response:
        record = stored.find(transaction, record_id)
        record.check_version(edit.expected_version)
        return reply(show_record(stored.save(transaction, edit.apply(record))))

    @blp.delete("/<record_id>", endpoint=f"delete_{kind}")
    @blp.doc(summary=f"Delete one {kind}.", description=_COPIED)
    @token_required("gm")
    @writes(stored.version)
    @blp.response(204)
    def delete(transaction: Transaction, record_id: str) -> Response:
        stored.remove(transaction, record_id)
        return no_content()

    return blp


characters = _routes("character", records.characters, schemas.CharacterPatchSchema(), schemas.CharacterSchema)
obstacles = _routes("obstacle", records.obstacles, schemas.ObstaclePatchSchema(), schemas.ObstacleSchema)
