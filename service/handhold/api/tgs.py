"""Stateless Time, Gear, Skill."""

from collections.abc import Sequence

from handhold.api.operations import Resource
from handhold.rules.rolls import Roll
from handhold.rules.tgs.check import CheckResult, resolve_check
from handhold.rules.tgs.rope import resolve_party
from handhold.rules.tgs.values import Check
from handhold.schemas.documents import Document, chosen, rendered, result_document
from handhold.schemas.rolls import roller_for
from handhold.schemas.tgs import CheckRequestSchema, CheckResultSchema, PartyCheckRequestSchema, PartyCheckResultSchema
from handhold.text.tgs import check_summary, party_summary

resource = Resource("tgs", "Time, Gear, Skill, for Cairn. No token, and nothing is stored.")


@resource.operation("POST", "/tgs/checks", "anyone", CheckResultSchema, body=CheckRequestSchema)
def resolve_tgs_check(body: Document) -> Document:
    """Resolve one check.

    Weighs Time, Gear and Skill, rolls the d6 (`check`) if there is anything to roll, and gives the consequence of a
    failure. A supplied `fall_damage` is taken only beside its `check`.
    """
    check, roller = Check(**chosen(body, Check)), roller_for(body)
    return _told(body, check, resolve_check(check, roller), roller.rolls)


@resource.operation("POST", "/tgs/party-checks", "anyone", PartyCheckResultSchema, body=PartyCheckRequestSchema)
def resolve_tgs_party(body: Document) -> Document:
    """Resolve a check for each of a party.

    They climb in the order given. Once a climber with `carries_rope` is up, those who follow are tethered.
    """
    checks = [Check(climber, **chosen(body, Check)) for climber, _ in body["climbers"]]
    rollers = [
        roller_for({**body, "dice": dice}, place, path=f"climbers.{place}.dice")
        for place, (_, dice) in enumerate(body["climbers"])
    ]
    made = resolve_party(checks, rollers)
    results = [_told(body, check, result, roller.rolls) for (check, result), roller in zip(made, rollers, strict=True)]
    summary = party_summary(made, [result["summary"] for result in results])
    rolls = [roll for roller in rollers for roll in roller.rolls]
    return rendered({"summary": summary, "results": results, "rolls": rolls}, body.get("render"))


def _told(body: Document, check: Check, result: CheckResult, rolls: Sequence[Roll]) -> Document:
    return rendered(result_document(result, check_summary(check, result, rolls), rolls), body.get("render"))
