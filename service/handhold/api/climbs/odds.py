"""The odds of a stored climb, from where its climbers are."""

from flask import Response

from handhold.api.climbs.climbs import climb_version
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import heavy_work
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import reply
from handhold.api.stateless.odds import cp_odds_reply, tgs_odds_reply
from handhold.odds.party import is_heavy_party, party_odds
from handhold.play.caller import Caller
from handhold.play.documents import Document, as_fields, rendered
from handhold.play.prospects import OddsQuery, coming_checks, coming_round, coming_rounds
from handhold.play.records import ClimbRecord
from handhold.rules.climb.party import AnyClimb, is_cp, is_tgs
from handhold.schemas.climbs.odds import ClimbOddsQuery, ClimbOddsSchema, ClimbPartyOddsSchema, PartyOddsQuery
from handhold.store import climbs
from handhold.text.party_odds import party_odds_summary, party_warnings

blp = Blueprint("climb_odds", __name__, url_prefix="/v1/climbs/<climb_id>")


@blp.get("/odds", tags=["odds"])
@token_required("player")
@blp.arguments(ClimbOddsQuery(), location="query")
@conditional(climb_version, load=climbs.find)
@blp.response(200, ClimbOddsSchema)
@blp.alt_response(409, "Problem409")
@blp.alt_response(429, "Problem429")
def get_climb_odds(query: OddsQuery, record: ClimbRecord, caller: Caller) -> Response:
    """Work out the odds from where a climber is.

    The reply is that of the CP or the TGS odds, by the climb's system. CP odds count each hazard and each catch for
    as long as it lasts. They count no further catch, and no Luck.
    """
    climb = record.climb
    if is_tgs(climb):
        return tgs_odds_reply(coming_checks(climb, query), query.render)
    assert is_cp(climb)
    return cp_odds_reply(coming_round(climb, query), query.rounds or climb.defaults.deadline, query.render)


@blp.get("/party-odds", tags=["odds"])
@token_required("player")
@blp.arguments(PartyOddsQuery(), location="query")
@conditional(climb_version, load=climbs.find)
@blp.response(200, ClimbPartyOddsSchema)
@blp.alt_response(409, "Problem409")
@blp.alt_response(429, "Problem429")
def get_climb_party_odds(query: OddsQuery, record: ClimbRecord, caller: Caller) -> Response:
    """Work out the odds of a CP party, from where each one is.

    Each is at their own reserve, with a better one beside it if there is one.
    """
    return reply(rendered(party_odds_document(record.climb, query), query.render))


def party_odds_document(climb: AnyClimb, query: OddsQuery) -> Document:
    by_id, rounds = coming_rounds(climb, query), query.rounds or climb.defaults.deadline
    ids, party = list(by_id), list(by_id.values())
    assert is_cp(climb)
    with heavy_work(is_heavy_party(party, rounds)):
        outlooks = party_odds(party, rounds, own_reserve=True)
    return {
        "summary": party_odds_summary(party, outlooks, rounds, character_ids=ids, climb=climb),
        "rounds": rounds,
        "results": [{"character_id": own, **as_fields(outlook)} for own, outlook in zip(ids, outlooks, strict=True)],
        "warnings": party_warnings(party, outlooks, rounds, ids, climb=climb),
        "rolls": [],
    }
