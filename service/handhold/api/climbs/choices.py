"""All that a client needs to run a scene."""

from flask import Response

from handhold.api.climbs.climbs import climb_version
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.odds_turns import odds_turn
from handhold.api.plumbing.replies import reply
from handhold.play.caller import Caller
from handhold.play.choices.listing import show_choices
from handhold.play.documents import rendered
from handhold.play.records import ClimbRecord
from handhold.schemas.campaigns.waiting import Waits
from handhold.schemas.climbs.choices import ChoicesSchema, form_of
from handhold.schemas.climbs.climbs import ClimbQuerySchema
from handhold.store import climbs

blp = Blueprint("choices", __name__, url_prefix="/v1/climbs/<climb_id>")


@blp.get("/choices", tags=["climbs"])
@token_required("player")
@blp.arguments(ClimbQuerySchema(), location="query")
@conditional(climb_version, load=climbs.find)
@blp.response(200, ChoicesSchema)
def get_choices(query: Waits, record: ClimbRecord, caller: Caller) -> Response:
    """List what this caller may do now, and what to do next.

    Each choice is ready to send, with its odds. As plain text it is the summary with a numbered menu. To follow a
    climb, ask with `If-None-Match` and `wait`.
    """
    with odds_turn(caller):
        return reply(rendered(show_choices(record, caller, form_of), query.render))
