"""Stateless Time, Gear, Skill."""

from collections.abc import Sequence

from flask import Response

from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.replies import reply
from handhold.play.documents import Document, result_document
from handhold.rules.rolls import Roll
from handhold.rules.tgs.check import CheckResult, resolve_check
from handhold.rules.tgs.rope import resolve_party
from handhold.rules.tgs.values import Check
from handhold.schemas.games import tgs as schemas
from handhold.schemas.games.rolls import ToRoll
from handhold.text.tgs import check_summary, party_summary

blp = Blueprint(
    "tgs", __name__, url_prefix="/v1/tgs", description="Time, Gear, Skill, for Cairn. No token, and nothing is stored."
)


@blp.post("/checks")
@blp.arguments(schemas.CheckRequestSchema())
@blp.response(200, schemas.CheckResultSchema)
def resolve_tgs_check(asked: ToRoll[Check]) -> Response:
    """Resolve one check.

    Weighs Time, Gear and Skill, rolls the d6 (`check`) if there is anything to roll, and gives the consequence of a
    failure. A supplied `fall_damage` is taken only beside its `check`.
    """
    roller = asked.roller()
    return reply(_show_check(asked.subject, resolve_check(asked.subject, roller), roller.rolls))


@blp.post("/party-checks")
@blp.arguments(schemas.PartyCheckRequestSchema())
@blp.response(200, schemas.PartyCheckResultSchema)
def resolve_tgs_party(party: list[ToRoll[Check]]) -> Response:
    """Resolve a check for each of a party.

    They climb in the order given. Once a climber with `carries_rope` is up, those who follow are tethered.
    """
    rollers = [each.roller(place, path=f"climbers.{place}.dice") for place, each in enumerate(party)]
    made = resolve_party([each.subject for each in party], rollers)
    results = [_show_check(*pair, roller.rolls) for pair, roller in zip(made, rollers, strict=True)]
    summary = party_summary(made, [result["summary"] for result in results])
    rolls = [roll for roller in rollers for roll in roller.rolls]
    return reply({"summary": summary, "results": results, "rolls": rolls})


def _show_check(check: Check, result: CheckResult, rolls: Sequence[Roll]) -> Document:
    return result_document(result, check_summary(check, result, rolls), rolls)
