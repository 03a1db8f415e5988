"""Exact odds and advice, for a request or for a stored climb."""

from collections.abc import Sequence
from typing import get_args

from handhold.api.climbs import climb_version
from handhold.api.context import heavy_work
from handhold.api.operations import Resource
from handhold.odds.cp import cp_advice, cp_odds, is_heavy
from handhold.odds.tgs import tgs_odds
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.turns import round_for
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid, NotNow
from handhold.rules.tgs.values import Check
from handhold.schemas import odds as schemas
from handhold.schemas.documents import Document, chosen, rendered, result_document, spread
from handhold.store import climbs
from handhold.store.orders import member_named
from handhold.store.visit import Visit
from handhold.text.odds import advice_summary, cp_odds_summary, tgs_odds_summary
from handhold.text.party import name_of

resource = Resource("odds", "Chances, computed exactly from the same rules that play a round.")


@resource.operation("POST", "/cp/odds", "anyone", schemas.CpOddsSchema, body=schemas.CpOddsRequestSchema)
def get_cp_odds(body: Document) -> Document:
    """Work out the odds of a CP climb.

    From any `state`, with the same options in every round. The obstacle needs a `height_ft`. A request for too much
    work is a 422 `too_much_work` that says what to lower.
    """
    return _cp_odds(Round(**chosen(body, Round)), body)


@resource.operation("POST", "/cp/advice", "anyone", schemas.AdviceSchema, body=schemas.CpOddsRequestSchema)
def get_cp_advice(body: Document) -> Document:
    """Compare every reserve, under both tactics.

    Takes the same request as the odds, and the same limit on work, which here counts every reserve.
    """
    round_, rounds = Round(**chosen(body, Round)), body.get("rounds", schemas.DEFAULT_ROUNDS)
    with heavy_work(is_heavy(round_, rounds, advice=True)):
        advice = cp_advice(round_, rounds)
    return rendered(result_document(advice, advice_summary(round_, advice)), body.get("render"))


@resource.operation("POST", "/tgs/odds", "anyone", schemas.TgsOddsSchema, body=schemas.TgsOddsRequestSchema)
def get_tgs_odds(body: Document) -> Document:
    """Work out the odds of a TGS check.

    For one climber or a party: each one's chance and consequences, the single changes that would help, and who should
    lead.
    """
    climbers = body.get("climbers") or [body["climber"]]
    return _tgs_odds([Check(**chosen({**body, "climber": climber}, Check)) for climber in climbers], body)


@resource.operation(
    "GET",
    "/climbs/<climb_id>/odds",
    "player",
    schemas.ClimbOddsSchema,
    query=schemas.ClimbOddsQuery,
    version=climb_version,
    other_statuses=(409, 429),
)
def get_climb_odds(visit: Visit, climb_id: str, query: Document) -> Document:
    """Work out the odds from where a climber is.

    The reply is that of the CP or the TGS odds, by the climb's system. CP odds count on no further help from comrades,
    and keep the present grip throughout.
    """
    climb = climbs.play_of(climbs.find(visit, climb_id))
    if climb.system == "tgs":
        return _tgs_odds([check_for(climb, member) for member in _still_climbing(climb, query)], query)
    round_ = round_for(climb, _under_way(member_named(climb, query.get("character_id"))), **chosen(query, Round))
    if round_.tactic not in get_args(schemas.SteadyTactic):
        detail = f"There are no odds for '{round_.tactic}' in every round. Ask with ?tactic=inflict or ?tactic=bank."
        raise Invalid.at("tactic", "tactic_needed", detail)
    return _cp_odds(round_, query)


def _cp_odds(round_: Round, asked: Document) -> Document:
    rounds = asked.get("rounds", schemas.DEFAULT_ROUNDS)
    with heavy_work(is_heavy(round_, rounds, advice=False)):
        odds = cp_odds(round_, rounds)
    return rendered(result_document(odds, cp_odds_summary(round_, odds)), asked.get("render"))


def _tgs_odds(checks: Sequence[Check], asked: Document) -> Document:
    odds = tgs_odds(checks)
    alone = spread(odds.results[0]) if len(checks) == 1 else {}
    return rendered(result_document(odds, tgs_odds_summary(checks, odds)) | alone, asked.get("render"))


def _still_climbing(climb: AnyClimb, query: Document) -> list[AnyMember]:
    if "character_id" in query:
        return [_under_way(member_named(climb, query["character_id"]))]
    if climb.status == "ended":
        raise NotNow("not_climbing", "This climb has ended, so it has no odds.")
    return [member for member in climb.members if member.status == "climbing"]


def _under_way(member: AnyMember) -> AnyMember:
    if member.status not in ("climbing", "held"):
        raise NotNow("not_climbing", f"{name_of(member)} is {member.status}, and so has no odds.")
    return member
