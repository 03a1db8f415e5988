"""Starting a climb, and previewing one. All its odds are worked out before the campaign is locked."""

from dataclasses import dataclass, replace

from flask import Response, request

from handhold.api.climbs.odds import party_odds_document
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import odds_turn, service
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.writes import first_reply, writes
from handhold.odds.cp.route import TACTICS, SteadyTactic
from handhold.odds.tgs.party import tgs_odds
from handhold.play.advice import advise
from handhold.play.caller import Caller
from handhold.play.documents import Document, show_design
from handhold.play.fairness import AppliedDesign, made_fair
from handhold.play.prospects.queries import OddsQuery, coming_checks
from handhold.play.prospects.reports import race_lines
from handhold.play.records import ClimbRecord
from handhold.play.start import NewClimb, start
from handhold.play.views import show_climb
from handhold.play.warnings import climb_warnings, terms_warnings
from handhold.rules.climb.party import is_tgs
from handhold.rules.climb.scene import trial
from handhold.schemas.climbs.climbs import ClimbSchema
from handhold.schemas.climbs.starts import NewClimbSchema, PreviewSchema
from handhold.store import climbs
from handhold.store.access import Transaction
from handhold.store.archive import Lookups
from handhold.text.clock import countdown_lines
from handhold.text.odds import tgs_odds_summary
from handhold.text.standings import house_rules

blp = Blueprint("starts", __name__, url_prefix="/v1/climbs")

_ONE_CHECK = "The odds that follow are for one check each, with no preparation, second try or haul."
_PREVIEWED = ("system", "warnings", "obstacle", "defaults", "design", "climbers", "house_rules")


@dataclass(frozen=True, slots=True)
class _Start:
    record: ClimbRecord
    design: AppliedDesign | None
    remarks: list[str]
    shown: Document


@blp.post("", tags=["climbs"])
@token_required("gm")
@blp.arguments(NewClimbSchema())
@blp.doc(**{"x-idempotent": True})
@blp.response(201, ClimbSchema)
@blp.alt_response(404, "Problem404")
@blp.alt_response(412, "Problem412")
@blp.alt_response(429, "Problem429")
def start_climb(new: NewClimb, caller: Caller) -> Response:
    """Start a climb.

    It copies the characters and the obstacle, so later edits and deletes leave it whole. The reply has a `Location`,
    `warnings` about a climb that is hopeless, slow or dangerous, and with `fair`, the `design` that was applied.
    """
    response = first_reply(caller) or _add(_prepare(new, caller), caller=caller)
    # A repeat has only its first reply to tell the id by.
    response.location = f"{service().settings.public_url or request.script_root}/v1/climbs/{response.get_json()['id']}"
    return response


@blp.post("/previews", tags=["climbs"])
@token_required("gm")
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
    preview: Document = {name: value for name, value in prepared.shown.items() if name in _PREVIEWED}
    lines = [*prepared.remarks, *countdown_lines(climb)]
    warnings = [each["text"] for each in preview["warnings"]]
    if is_tgs(climb):
        checks = coming_checks(climb, OddsQuery())
        odds = tgs_odds(checks)
        results = odds.results
        lines = [*race_lines(climb), _ONE_CHECK, tgs_odds_summary(checks, odds), *warnings, *lines]
    else:
        tactic: SteadyTactic | None = None if climb.defaults.tactic in TACTICS else "bank"
        party = party_odds_document(climb, OddsQuery(tactic=tactic), caller)
        # A design tells everyone's odds itself.
        results, lines = party["results"], [*lines, *warnings] if design else [party["summary"], *lines]
    if design:
        preview["designs"] = [show_design(each, design.names) for each in design.found.designs]
    return reply({"summary": "\n".join(lines), "results": results, **preview, "rolls": []})


def _prepare(new: NewClimb, caller: Caller) -> _Start:
    begun = start(new, Lookups(service().database, caller))
    scene, design = trial(begun.record.climb), None
    with odds_turn(caller):
        if begun.fair:
            scene.climb, design = made_fair(scene.climb, begun.fair, scene.climb.defaults.deadline is not None)
        advise(scene)
        warnings = [*climb_warnings(scene.climb, design.covers if design else ()), *terms_warnings(scene.climb)]
        applied = {"design": design.shown(scene.climb, is_start=True)} if design else {}
    record = replace(begun.record, climb=scene.climb)
    remarks = [
        *(each["summary"] for each in applied.values()),
        *filter(None, [house_rules(scene.climb)]),
        *begun.left_behind,
    ]
    shown = show_climb(record, caller, [*remarks, *(each.text() for each in warnings)])
    return _Start(record, design, remarks, shown | {"warnings": [each.shown() for each in warnings], **applied})


@writes(climbs.versions, repeatable=True)
def _add(prepared: _Start, transaction: Transaction) -> Response:
    climbs.add(transaction, prepared.record)
    return reply(prepared.shown, 201)
