"""Stored climbs and their logs."""

from dataclasses import replace

from flask import Response

from handhold.api.climbs.playing import between_actions, climb_state
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import no_content, page_reply, reply
from handhold.api.plumbing.writes import writes
from handhold.play.views import show_climb, show_event
from handhold.schemas.campaigns.records import Edit, page_of
from handhold.schemas.climbs import climbs as schemas
from handhold.schemas.climbs.events import EventQuery, EventSchema
from handhold.schemas.plumbing.manner import Waiting
from handhold.store import climbs, log
from handhold.store.access import Transaction

blp = Blueprint("climbs", __name__, url_prefix="/v1/climbs", description="A party on one obstacle, over many turns.")


def climb_version(transaction: Transaction, climb_id: str) -> object:
    """It also gives the 404 for a climb that this caller may not see."""
    return climb_state(transaction.caller, climb_id, climbs.version(transaction, climb_id))


@blp.get("")
@token_required("player")
@blp.query(schemas.ClimbsQuerySchema())
@conditional(climbs.versions)
@blp.response(200, page_of(schemas.ClimbSchema))
def list_climbs(query: climbs.ClimbsQuery, transaction: Transaction) -> Response:
    """List the climbs.

    Newest first. Players do not see hidden ones.
    """
    return page_reply(climbs.page(transaction, query), lambda record: show_climb(record, transaction.caller))


@blp.get("/<climb_id>")
@token_required("player")
@blp.query(Waiting())
@conditional(climb_version)
@blp.response(200, schemas.ClimbSchema)
def get_climb(_query: object, transaction: Transaction, climb_id: str) -> Response:
    """Read a climb.

    Its `choices` say what may be done. To follow a climb, ask with `If-None-Match` and `wait`.
    """
    return reply(show_climb(climbs.find(transaction, climb_id), transaction.caller))


@blp.patch("/<climb_id>")
@token_required("gm")
@blp.arguments(schemas.ClimbPatchSchema(), required=False)
@between_actions
@writes(climb_version)
@blp.response(200, schemas.ClimbSchema)
def edit_climb(edit: Edit, transaction: Transaction, climb_id: str) -> Response:
    """Rename, hide or reveal a climb, or change its channel.

    This raises its version and adds no event. Anything about play is changed with an adjustment.
    """
    record = climbs.find(transaction, climb_id)
    record.check_version(edit.expected_version)
    return reply(show_climb(climbs.save(transaction, replace(record, **edit.changes)), transaction.caller))


@blp.delete("/<climb_id>")
@token_required("gm")
@between_actions
@writes(climb_version)
@blp.response(204)
def delete_climb(transaction: Transaction, climb_id: str) -> Response:
    """Delete a climb.

    Its log goes with it.
    """
    climbs.remove(transaction, climb_id)
    return no_content()


@blp.get("/<climb_id>/events")
@token_required("player")
@blp.query(EventQuery())
@conditional(climb_version)
@blp.response(200, page_of(EventSchema))
def list_events(query: log.EventsQuery, transaction: Transaction, climb_id: str) -> Response:
    """Read a climb's log.

    Oldest first. An action that has been undone stays, and a later event's `undoes` covers it.
    """
    return page_reply(log.page(transaction, climb_id, query), lambda event: show_event(event, transaction.caller))
