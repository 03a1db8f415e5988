"""Starting a climb, and previewing one. All its odds are worked out before the campaign is locked."""

from dataclasses import dataclass, replace
from functools import wraps

from flask import Response, request

from handhold.api.climbs.climbs import list_version
from handhold.api.climbs.odds import party_odds_document
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint, View, no_query
from handhold.api.plumbing.context import service
from handhold.api.plumbing.etags import if_match
from handhold.api.plumbing.odds_turns import odds_turn
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.writes import idempotent, repeated_early, writes
from handhold.odds.coming import as_steady
from handhold.odds.designs import FAIR_ROUNDS
from handhold.odds.tgs import tgs_odds
from handhold.play.advice import advise
from handhold.play.caller import Caller
from handhold.play.documents import Document, rendered, show_design
from handhold.play.fairness import AppliedDesign, made_fair
from handhold.play.prospects import OddsQuery, coming_checks
from handhold.play.records import ClimbRecord
from handhold.play.start import NewClimb, start
from handhold.play.views import show_climb
from handhold.play.warnings import climb_warnings, seed_warnings
from handhold.rules.climb.party import is_tgs
from handhold.rules.climb.scene import Scene
from handhold.rules.rolls import Roller
from handhold.schemas.climbs.climbs import ClimbSchema
from handhold.schemas.climbs.starts import NewClimbSchema, PreviewSchema
from handhold.store import access, climbs
from handhold.store.access import Transaction
from handhold.store.archive import StoredArchive
from handhold.text.odds import tgs_odds_summary

blp = Blueprint("starts", __name__, url_prefix="/v1/climbs")

_PREVIEWED = ("system", "warnings", "obstacle", "defaults", "design")


@dataclass(frozen=True, slots=True)
class _Start:
    record: ClimbRecord
    design: AppliedDesign | None
    remarks: list[str]
    shown: Document


def _located(view: View) -> View:
    """It reads the id from the reply, which may be a repeated one."""

    @wraps(view)
    def locate(*args: object, **given: object) -> Response:
        response = view(*args, **given)
        response.location = (
            f"{service().settings.public_url or request.script_root}/v1/climbs/{response.get_json()['id']}"
        )
        return response

    return locate


@blp.post("", tags=["climbs"])
@token_required("gm")
@no_query
@blp.arguments(NewClimbSchema())
@_located
@repeated_early
@blp.response(201, ClimbSchema)
@blp.alt_response(404, "Problem404")
@blp.alt_response(412, "Problem412")
@blp.alt_response(429, "Problem429")
def start_climb(new: NewClimb, caller: Caller) -> Response:
    """Start a climb.

    It copies the characters and the obstacle, so later edits and deletes leave it whole. The reply has a `Location`,
    `warnings` about a climb that is hopeless or endless, and with `fair`, the `design` that was applied.
    """
    prepared = _prepare(new, caller)
    return _add(prepared.record, prepared.shown, caller=caller)


@blp.post("/previews", tags=["climbs"])
@token_required("gm")
@no_query
@blp.arguments(NewClimbSchema())
@blp.response(200, PreviewSchema)
@blp.alt_response(404, "Problem404")
@blp.alt_response(429, "Problem429")
def preview_climb(new: NewClimb, caller: Caller) -> Response:
    """Preview a climb.

    It is the start itself, without the storing. Its `results` are the party's odds in the climb that the same body
    starts.
    """
    prepared = _prepare(new, caller)
    climb, design = prepared.record.climb, prepared.design
    if is_tgs(climb):
        checks = coming_checks(climb, OddsQuery())
        odds = tgs_odds(checks)
        summary, results = tgs_odds_summary(checks, odds), odds.results
    else:
        party = party_odds_document(climb, OddsQuery(tactic=as_steady(climb.defaults.tactic)))
        summary, results = party["summary"], party["results"]
    preview: Document = {name: value for name, value in prepared.shown.items() if name in _PREVIEWED}
    lines = [*prepared.remarks, summary]
    if design:
        preview["designs"] = list(map(show_design, design.among))
        # A design tells everyone's odds itself, unless the GM's own plan or deadline makes them differ.
        if new.fair and new.plan.advised and climb.defaults.deadline == (new.fair.rounds or FAIR_ROUNDS):
            lines = [*prepared.remarks, *(warning.text for warning in preview["warnings"])]
    return reply(rendered({"summary": "\n".join(lines), "results": results, **preview, "rolls": []}, new.render))


def _prepare(new: NewClimb, caller: Caller) -> _Start:
    with access.reading(service().database, caller) as transaction:
        record, remarks = start(new, StoredArchive(transaction))
    scene, design = Scene(record.climb, Roller({}, None)), None
    with odds_turn(caller):
        if new.fair:
            scene.climb, design = made_fair(scene.climb, new.fair, new.fair.rounds or FAIR_ROUNDS)
        advise(scene)
        warnings = climb_warnings(scene.climb, design.covers if design else ()) + seed_warnings(scene.climb)
    record = replace(record, climb=scene.climb)
    remarks += [design.summary] if design else []
    shown = show_climb(record, caller, new.render, [*remarks, *(warning.text for warning in warnings)])
    shown["warnings"] = warnings
    return _Start(record, design, remarks, shown | ({"design": design.shown} if design else {}))


@writes
@idempotent
@if_match(list_version)
def _add(record: ClimbRecord, shown: Document, transaction: Transaction) -> Response:
    climbs.add(transaction, record)
    return reply(shown, 201)
