"""Exact odds and advice, with nothing stored."""

from collections.abc import Sequence

from flask import Response

from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import heavy_work
from handhold.api.plumbing.replies import reply
from handhold.odds.cp.climber import advice_plan, search_plan
from handhold.odds.cp.designs import find_designs
from handhold.odds.cp.route import Route
from handhold.odds.cp.work import HEAVY_WORK, check_party_work, work
from handhold.odds.outlook import Horizon
from handhold.odds.tgs.party import HEAVY_PARTY, tgs_odds
from handhold.play.documents import result_document, show_design
from handhold.play.prospects.reports import advice_report, odds_report, party_report
from handhold.rules.tgs.values import Check
from handhold.schemas.games import odds as schemas
from handhold.schemas.games.designs import DesignsRequest, DesignsRequestSchema, DesignsSchema
from handhold.text.designs import designs_summary
from handhold.text.odds import tgs_odds_summary

blp = Blueprint(
    "odds", __name__, url_prefix="/v1", description="Chances, computed exactly from the same rules that play a round."
)


@blp.post("/cp/odds")
@blp.arguments(schemas.CpOddsRequestSchema())
@blp.response(200, schemas.CpOddsSchema)
def get_cp_odds(route: Route) -> Response:
    """Work out the odds of a CP climb.

    From any `state`, with the same options in every round. The obstacle needs a `height_ft`. A request for too much
    work is a 422 `too_much_work` that says what to lower.
    """
    return cp_odds_reply(route)


@blp.post("/cp/advice")
@blp.arguments(schemas.CpOddsRequestSchema())
@blp.response(200, schemas.AdviceSchema)
def get_cp_advice(route: Route) -> Response:
    """Compare every reserve, under both tactics.

    Takes the same request as the odds, and the same limit on work, which here counts every reserve.
    """
    with heavy_work(work(route, advice_plan(route)) > HEAVY_WORK):
        return reply(advice_report(route))


@blp.post("/cp/party-odds")
@blp.arguments(schemas.CpPartyOddsRequestSchema())
@blp.response(200, schemas.CpPartyOddsSchema)
def get_cp_party_odds(routes: list[Route]) -> Response:
    """Work out the odds of a whole CP party.

    Each climbs alone from the start, at their best reserve. The party shares one limit on work.
    """
    with heavy_work(check_party_work(routes) > HEAVY_WORK):
        return reply(party_report(routes))


@blp.post("/cp/designs")
@blp.arguments(DesignsRequestSchema())
@blp.response(200, DesignsSchema)
def get_cp_designs(asked: DesignsRequest) -> Response:
    """Design a fair CP climb.

    Finds the same obstacle with another `scale` and `extra_modifier`, and a tactic, at which the lead finishes within
    `rounds` with a chance within 0.05 of the one asked for. The search is held to the limit on work.
    """
    with heavy_work():
        found = find_designs(asked.party, asked.chance, Horizon(asked.rounds), asked.lead, style=asked.style)
    document = result_document(found, designs_summary(asked.party, found, asked.chance, asked.style))
    designs = [show_design(design, (each.climber.name for each in asked.party)) for design in found.designs]
    return reply(document | {"chance": asked.chance, "rounds": asked.rounds, "designs": designs})


@blp.post("/tgs/odds")
@blp.arguments(schemas.TgsOddsRequestSchema(), required=False)
@blp.response(200, schemas.TgsOddsSchema)
def get_tgs_odds(checks: list[Check]) -> Response:
    """Work out the odds of a TGS check.

    For one climber or a party: each one's chance and consequences, the changes that would help, and who should lead.
    """
    return tgs_odds_reply(checks)


def cp_odds_reply(route: Route) -> Response:
    with heavy_work(work(route, search_plan(route)) > HEAVY_WORK):
        return reply(odds_report(route))


def tgs_odds_reply(checks: Sequence[Check]) -> Response:
    with heavy_work(len(checks) > HEAVY_PARTY):
        odds = tgs_odds(checks)
    return reply(result_document(odds, tgs_odds_summary(checks, odds)))
