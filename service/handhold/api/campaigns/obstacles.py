"""A campaign's obstacles."""

from flask import Response

from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import no_content, page_reply, reply
from handhold.api.plumbing.writes import writes
from handhold.play.records import ObstacleRecord
from handhold.play.views import show_record
from handhold.schemas.campaigns import records as schemas
from handhold.store.access import Transaction
from handhold.store.records import obstacles
from handhold.store.rows import PageQuery

blp = Blueprint(
    "obstacles",
    __name__,
    url_prefix="/v1/obstacles",
    description="A campaign's obstacles, in either system or both. For the GM.",
)


@blp.post("")
@token_required("gm")
@blp.arguments(schemas.NewObstacleSchema())
@writes(obstacles.list_version, repeatable=True)
@blp.response(201, schemas.ObstacleSchema)
def create_obstacle(obstacle: ObstacleRecord, transaction: Transaction) -> Response:
    """Add one obstacle.

    An `external_id` that is taken is a 409 with the `existing_id`.
    """
    return reply(show_record(obstacles.add(transaction, obstacle)), 201)


@blp.get("")
@token_required("gm")
@blp.query(schemas.ListQuery())
@conditional(obstacles.list_version)
@blp.response(200, schemas.page_of(schemas.ObstacleSchema))
def list_obstacles(query: PageQuery, transaction: Transaction) -> Response:
    """List the obstacles.

    Newest first.
    """
    return page_reply(obstacles.page(transaction, query), show_record)


@blp.get("/<record_id>")
@token_required("gm")
@conditional(obstacles.version)
@blp.response(200, schemas.ObstacleSchema)
def get_obstacle(transaction: Transaction, record_id: str) -> Response:
    """Read one obstacle.

    Values that follow from others, such as a preset's figures, are absent unless they were given.
    """
    return reply(show_record(obstacles.find(transaction, record_id)))


@blp.patch("/<record_id>")
@token_required("gm")
@blp.arguments(schemas.ObstaclePatchSchema(), required=False)
@writes(obstacles.version)
@blp.response(200, schemas.ObstacleSchema)
def edit_obstacle(edit: schemas.RecordEdit, transaction: Transaction, record_id: str) -> Response:
    """Edit one obstacle.

    A JSON merge patch. Climbs that have begun keep their own copy; change that with an adjustment.
    """
    obstacle = obstacles.find(transaction, record_id)
    obstacle.check_version(edit.expected_version)
    return reply(show_record(obstacles.save(transaction, edit.apply(obstacle))))


@blp.delete("/<record_id>")
@token_required("gm")
@writes(obstacles.version)
@blp.response(204)
def delete_obstacle(transaction: Transaction, record_id: str) -> Response:
    """Delete one obstacle.

    Climbs that have begun keep their own copy.
    """
    obstacles.remove(transaction, record_id)
    return no_content()
