"""Stored climbs and their logs."""

from handhold.api.operations import Resource
from handhold.schemas.actions import EventQuery, EventSchema
from handhold.schemas.climbs import ClimbPatchSchema, ClimbQuery, ClimbSchema, NewClimbSchema
from handhold.schemas.documents import Document
from handhold.schemas.records import page_of
from handhold.store import climbs, log
from handhold.store.visit import Visit

resource = Resource("climbs", "A party on one obstacle, over many turns.", "/v1/climbs")


def climb_version(visit: Visit, arguments: Document) -> object:
    """All that a climb's reads depend on. Also the 404 for one that this visitor may not see."""
    return climbs.version(visit, arguments["climb_id"]), visit.players_roll_dice, visit.has_log_room


@resource.operation("POST", "", "gm", ClimbSchema, status=201, body=NewClimbSchema, other_statuses=(404,))
def start_climb(visit: Visit, body: Document) -> Document:
    """Start a climb.

    It copies the characters and the obstacle, so later edits and deletes leave it whole.
    """
    return climbs.start(visit, body)


@resource.operation("GET", "", "player", page_of(ClimbSchema), query=ClimbQuery)
def list_climbs(visit: Visit, query: Document) -> Document:
    """List the climbs.

    Newest first. Players do not see hidden ones.
    """
    return climbs.page(visit, query)


@resource.operation("GET", "/<climb_id>", "player", ClimbSchema, version=climb_version)
def get_climb(visit: Visit, climb_id: str) -> Document:
    """Read a climb.

    Each climber's `actions` are what this caller may do now. To follow a climb, poll this with `If-None-Match`.
    """
    return climbs.read(visit, climb_id)


@resource.operation("PATCH", "/<climb_id>", "gm", ClimbSchema, body=ClimbPatchSchema)
def edit_climb(visit: Visit, climb_id: str, body: Document) -> Document:
    """Rename, hide or reveal a climb.

    This raises its version and adds no event. Anything about play is changed with an adjustment.
    """
    return climbs.edit(visit, climb_id, body)


@resource.operation("DELETE", "/<climb_id>", "gm", None, status=204)
def delete_climb(visit: Visit, climb_id: str) -> None:
    """Delete a climb.

    Its log goes with it.
    """
    climbs.remove(visit, climb_id)


@resource.operation(
    "GET", "/<climb_id>/events", "player", page_of(EventSchema), query=EventQuery, version=climb_version
)
def list_events(visit: Visit, climb_id: str, query: Document) -> Document:
    """Read a climb's log.

    Oldest first. An action that has been undone stays, and a later event's `undoes` names it.
    """
    return log.page(visit, climb_id, query)
