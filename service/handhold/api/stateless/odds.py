"""Exact odds and advice, with nothing stored."""

from collections.abc import Sequence

from flask import Response

from handhold.api.plumbing.blueprint import Blueprint, no_query
from handhold.api.plumbing.context import heavy_work
from handhold.api.plumbing.replies import reply
from handhold.odds.cp import cp_advice, cp_odds, is_heavy
from handhold.odds.designs import find_designs
from handhold.odds.party import is_heavy_party, party_odds
from handhold.odds.tgs import is_heavy_tgs, tgs_odds
from handhold.play.documents import as_fields, rendered, result_document, show_design
from handhold.rules.cp.round import Round
from handhold.rules.tgs.values import Check
from handhold.schemas.games import odds as schemas
from handhold.schemas.games.designs import DesignsRequest, DesignsRequestSchema, DesignsSchema
from handhold.text.chat import Platform
from handhold.text.designs import designs_summary
from handhold.text.odds import advice_summary, cp_odds_summary, tgs_odds_summary
from handhold.text.party_odds import party_odds_summary, party_warnings

blp = Blueprint(
    "odds", __name__, url_prefix="/v1", description="Chances, computed exactly from the same rules that play a round."
)


@blp.post("/cp/odds")
@no_query
@blp.arguments(schemas.CpOddsRequestSchema())
@blp.response(200, schemas.CpOddsSchema)
def get_cp_odds(asked: schemas.CpOddsRequest) -> Response:
    """Work out the odds of a CP climb.

    From any `state`, with the same options in every round. The obstacle needs a `height_ft`. A request for too much
    work is a 422 `too_much_work` that says what to lower.
    """
    return cp_odds_reply(asked.round, asked.rounds, asked.render)


@blp.post("/cp/advice")
@no_query
@blp.arguments(schemas.CpOddsRequestSchema())
@blp.response(200, schemas.AdviceSchema)
def get_cp_advice(asked: schemas.CpOddsRequest) -> Response:
    """Compare every reserve, under both tactics.

    Takes the same request as the odds, and the same limit on work, which here counts every reserve.
    """
    with heavy_work(is_heavy(asked.round, asked.rounds, advice=True)):
        advice = cp_advice(asked.round, asked.rounds)
    return reply(rendered(result_document(advice, advice_summary(asked.round, advice)), asked.render))


@blp.post("/cp/party-odds")
@no_query
@blp.arguments(schemas.CpPartyOddsRequestSchema())
@blp.response(200, schemas.CpPartyOddsSchema)
def get_cp_party_odds(asked: schemas.CpPartyOddsRequest) -> Response:
    """Work out the odds of a whole CP party.

    Each climbs alone from the start, at their best reserve. The party shares one limit on work.
    """
    party, rounds = asked.party, asked.rounds
    with heavy_work(is_heavy_party(party, rounds)):
        results = party_odds(party, rounds)
    summary, warnings = party_odds_summary(party, results, rounds), party_warnings(party, results, rounds)
    document = {"summary": summary, "rounds": rounds, "results": results, "warnings": warnings, "rolls": []}
    return reply(rendered(document, asked.render))


@blp.post("/cp/designs")
@no_query
@blp.arguments(DesignsRequestSchema())
@blp.response(200, DesignsSchema)
def get_cp_designs(asked: DesignsRequest) -> Response:
    """Design a fair CP climb.

    Finds the same obstacle with another `scale` and `extra_modifier`, and a tactic, at which the lead finishes within
    `rounds` with a chance within 0.05 of the one asked for. The search is held to the limit on work.
    """
    with heavy_work():
        found = find_designs(asked.party, asked.chance, asked.rounds, asked.lead, style=asked.style)
    document = result_document(
        found, designs_summary(asked.party, found, asked.chance, asked.rounds, style=asked.style)
    )
    document["designs"] = list(map(show_design, found.designs))
    return reply(rendered(document, asked.render))


@blp.post("/tgs/odds")
@no_query
@blp.arguments(schemas.TgsOddsRequestSchema(), required=False)
@blp.response(200, schemas.TgsOddsSchema)
def get_tgs_odds(asked: schemas.TgsOddsRequest) -> Response:
    """Work out the odds of a TGS check.

    For one climber or a party: each one's chance and consequences, the changes that would help, and who should lead.
    """
    return tgs_odds_reply(asked.checks, asked.render)


def cp_odds_reply(round_: Round, rounds: int, render: Sequence[Platform]) -> Response:
    with heavy_work(is_heavy(round_, rounds, advice=False)):
        odds = cp_odds(round_, rounds)
    return reply(rendered(result_document(odds, cp_odds_summary(round_, odds)), render))


def tgs_odds_reply(checks: Sequence[Check], render: Sequence[Platform]) -> Response:
    with heavy_work(is_heavy_tgs(checks)):
        odds = tgs_odds(checks)
    alone = as_fields(odds.results[0]) if len(checks) == 1 else {}
    return reply(rendered(result_document(odds, tgs_odds_summary(checks, odds)) | alone, render))
