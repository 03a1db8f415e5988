"""All that a client needs to run a scene."""

from flask import Response

from handhold.api.climbs.climbs import climb_version
from handhold.api.climbs.playing import play, plays
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import odds_turn
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import reply
from handhold.play.caller import Caller
from handhold.play.choices.listing import show_choices
from handhold.play.choices.taking import Taking, offer_to_take
from handhold.play.documents import Document
from handhold.play.records import ClimbRecord
from handhold.play.views import show_climb
from handhold.schemas.climbs import choices as schemas
from handhold.store import climbs

blp = Blueprint("choices", __name__, url_prefix="/v1/climbs/<climb_id>")


@blp.get("/choices", tags=["climbs"])
@token_required("player")
@blp.query(schemas.MenuQuery())
@conditional(climb_version, load=climbs.find)
@blp.response(200, schemas.ChoicesSchema)
def get_choices(query: Document, record: ClimbRecord, caller: Caller) -> Response:
    """List what this caller may do now, and what to do next.

    Each choice comes with its odds. As plain text it is the summary with a numbered menu. To follow a
    climb, ask with `If-None-Match` and `wait`.
    """
    with odds_turn(caller):
        return reply(_menu(record, caller, query.get("with_climb", False)))


@blp.post("/choices/<choice_id>", tags=["climbs"])
@token_required("player")
@blp.arguments(schemas.TakingSchema(), required=False)
@blp.response(201, schemas.TakenSchema)
@plays(with_odds=True)
def take_choice(taking: Taking, record: ClimbRecord, caller: Caller, choice_id: str) -> Response:
    """Take a choice, and get the next ones.

    The id `next` stands for the caller's suggestion, and is a 409 `nothing_suggested` when there is none. An id that
    is not on offer is a 409 `not_offered`, or a 403 if it is someone else's. As plain text it is the result's summary.
    """
    offer = offer_to_take(record, choice_id, taking, caller)
    order = schemas.order_of(offer, taking, record.version)
    return play(order, record, caller, lambda left: {"menu": _menu(left, caller, taking.with_climb)})


def _menu(record: ClimbRecord, caller: Caller, with_climb: bool) -> Document:
    return show_choices(record, caller, schemas.form_of) | ({"climb": show_climb(record, caller)} if with_climb else {})
