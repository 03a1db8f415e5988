"""Stored climbs and their logs."""

from dataclasses import replace

from flask import Response

from handhold.api.climbs.playing import between_actions, climb_state
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint, no_query
from handhold.api.plumbing.etags import conditional, if_match
from handhold.api.plumbing.replies import no_content, page_reply, reply
from handhold.api.plumbing.writes import writes
from handhold.play.views import show_climb, show_event
from handhold.schemas.campaigns.records import Edit, page_of
from handhold.schemas.campaigns.waiting import Waits
from handhold.schemas.climbs import climbs as schemas
from handhold.schemas.climbs.events import EventQuery, EventSchema, WaitingEventsQuery
from handhold.store import climbs, log
from handhold.store.access import Transaction

blp = Blueprint("climbs", __name__, url_prefix="/v1/climbs", description="A party on one obstacle, over many turns.")


def climb_version(transaction: Transaction, climb_id: str) -> object:
    """It also gives the 404 for a climb that this caller may not see."""
    return climb_state(transaction.caller, climb_id, climbs.version(transaction, climb_id))


@blp.get("")
@token_required("player")
@blp.arguments(schemas.ClimbsQuerySchema(), location="query")
@conditional(climbs.versions)
@blp.response(200, page_of(schemas.ClimbSchema))
def list_climbs(query: schemas.WaitingClimbsQuery, transaction: Transaction) -> Response:
    """List the climbs.

    Newest first. Players do not see hidden ones.
    """
    return page_reply(
        climbs.page(transaction, query), lambda record: show_climb(record, transaction.caller, query.render)
    )


@blp.get("/<climb_id>")
@token_required("player")
@blp.arguments(schemas.ClimbQuerySchema(), location="query")
@conditional(climb_version)
@blp.response(200, schemas.ClimbSchema)
def get_climb(query: Waits, transaction: Transaction, climb_id: str) -> Response:
    """Read a climb.

    Its `choices` say what may be done. To follow a climb, ask with `If-None-Match` and `wait`.
    """
    return reply(show_climb(climbs.find(transaction, climb_id), transaction.caller, query.render))


@blp.patch("/<climb_id>")
@token_required("gm")
@no_query
@blp.arguments(schemas.ClimbPatchSchema(), required=False)
@between_actions
@writes
@if_match(climb_version)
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
@no_query
@between_actions
@writes
@if_match(climb_version)
@blp.response(204)
def delete_climb(transaction: Transaction, climb_id: str) -> Response:
    """Delete a climb.

    Its log goes with it.
    """
    climbs.remove(transaction, climb_id)
    return no_content()


@blp.get("/<climb_id>/events")
@token_required("player")
@blp.arguments(EventQuery(), location="query")
@conditional(climb_version)
@blp.response(200, page_of(EventSchema))
def list_events(query: WaitingEventsQuery, transaction: Transaction, climb_id: str) -> Response:
    """Read a climb's log.

    Oldest first. An action that has been undone stays, and a later event's `undoes` covers it.
    """
    return page_reply(
        log.page(transaction, climb_id, query), lambda event: show_event(event, transaction.caller, query.render)
    )
