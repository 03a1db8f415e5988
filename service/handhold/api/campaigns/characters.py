"""A campaign's characters."""

from flask import Response

from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import no_content, page_reply, reply
from handhold.api.plumbing.writes import writes
from handhold.play.records import Character
from handhold.play.views import show_record
from handhold.schemas.campaigns import records as schemas
from handhold.store.access import Transaction
from handhold.store.records import characters
from handhold.store.rows import PageQuery

blp = Blueprint(
    "characters",
    __name__,
    url_prefix="/v1/characters",
    description="A campaign's characters, in either system or both. For the GM.",
)


@blp.post("")
@token_required("gm")
@blp.arguments(schemas.NewCharacterSchema())
@writes(characters.list_version, repeatable=True)
@blp.response(201, schemas.CharacterSchema)
def create_character(character: Character, transaction: Transaction) -> Response:
    """Add one character.

    An `external_id` that is taken is a 409 with the `existing_id`.
    """
    return reply(show_record(characters.add(transaction, character)), 201)


@blp.get("")
@token_required("gm")
@blp.query(schemas.ListQuery())
@conditional(characters.list_version)
@blp.response(200, schemas.page_of(schemas.CharacterSchema))
def list_characters(query: PageQuery, transaction: Transaction) -> Response:
    """List the characters.

    Newest first.
    """
    return page_reply(characters.page(transaction, query), show_record)


@blp.get("/<record_id>")
@token_required("gm")
@conditional(characters.version)
@blp.response(200, schemas.CharacterSchema)
def get_character(transaction: Transaction, record_id: str) -> Response:
    """Read one character.

    Values that follow from others, such as thrust, are absent unless they were given.
    """
    return reply(show_record(characters.find(transaction, record_id)))


@blp.patch("/<record_id>")
@token_required("gm")
@blp.arguments(schemas.CharacterPatchSchema(), required=False)
@writes(characters.version)
@blp.response(200, schemas.CharacterSchema)
def edit_character(edit: schemas.RecordEdit, transaction: Transaction, record_id: str) -> Response:
    """Edit one character.

    A JSON merge patch. Climbs that have begun keep their own copy; change that with an adjustment.
    """
    character = characters.find(transaction, record_id)
    character.check_version(edit.expected_version)
    return reply(show_record(characters.save(transaction, edit.apply(character))))


@blp.delete("/<record_id>")
@token_required("gm")
@writes(characters.version)
@blp.response(204)
def delete_character(transaction: Transaction, record_id: str) -> Response:
    """Delete one character.

    Climbs that have begun keep their own copy. A token that is left with nobody to play finds a `notice` in its
    campaign.
    """
    characters.remove(transaction, record_id)
    return no_content()
