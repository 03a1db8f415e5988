"""The odds of a stored climb, from where its climbers are."""

from dataclasses import replace

from flask import Response

from handhold.api.climbs.climbs import climb_version
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import heavy_work, odds_turn
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import reply
from handhold.api.stateless.odds import cp_odds_reply, tgs_odds_reply
from handhold.odds.cp.work import HEAVY_WORK, check_party_work
from handhold.play.caller import Caller
from handhold.play.documents import Document
from handhold.play.prospects.queries import OddsQuery, coming_checks, coming_route, coming_routes
from handhold.play.prospects.reports import climb_report
from handhold.play.records import ClimbRecord
from handhold.rules.climb.party import AnyClimb, is_cp, is_tgs
from handhold.rules.refusals import NotNow
from handhold.schemas.climbs.odds import (
    AskedOdds,
    ClimbOddsQuery,
    ClimbOddsSchema,
    ClimbPartyOddsSchema,
    PartyOddsQuery,
)
from handhold.store import climbs

blp = Blueprint("climb_odds", __name__, url_prefix="/v1/climbs/<climb_id>")


@blp.get("/odds", tags=["odds"])
@token_required("player")
@blp.query(ClimbOddsQuery())
@conditional(climb_version, load=climbs.find)
@blp.response(200, ClimbOddsSchema)
@blp.alt_response(409, "Problem409")
@blp.alt_response(429, "Problem429")
def get_climb_odds(query: OddsQuery, record: ClimbRecord, caller: Caller) -> Response:
    """Work out the odds from where a climber is.

    The reply is that of the CP or the TGS odds, by the climb's system. CP odds count the clock, and each hazard and
    catch for as long as it lasts. They count no further catch, and no Luck.
    """
    climb = record.climb
    if is_tgs(climb):
        return tgs_odds_reply(coming_checks(climb, query))
    assert is_cp(climb)
    with odds_turn(caller):
        route = coming_route(climb, query)
    return cp_odds_reply(route)


@blp.get("/party-odds", tags=["odds"])
@token_required("player")
@blp.query(PartyOddsQuery())
@conditional(climb_version, load=climbs.find)
@blp.response(200, ClimbPartyOddsSchema)
@blp.alt_response(409, "Problem409")
@blp.alt_response(429, "Problem429")
def get_climb_party_odds(query: AskedOdds, record: ClimbRecord, caller: Caller) -> Response:
    """Work out the odds of a CP party, from where each one is.

    Each is at their own reserve, with a better one beside it if there is one.
    """
    reader = replace(caller, role="player") if query.for_players else caller
    return reply(party_odds_document(record.climb, query, reader))


def party_odds_document(climb: AnyClimb, query: OddsQuery, caller: Caller) -> Document:
    if not is_cp(climb):
        raise NotNow("wrong_system", "This is a TGS climb, whose 'odds' already cover the whole party.")
    with odds_turn(caller):
        routes = coming_routes(climb, query)
    with heavy_work(check_party_work(list(routes.values())) > HEAVY_WORK):
        return climb_report(climb, routes, caller.is_gm)
