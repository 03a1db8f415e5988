"""Stateless climbing points."""

from flask import Response

from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.replies import reply
from handhold.play.documents import as_fields, result_document
from handhold.rules.cp.catching import try_catch_alone
from handhold.rules.cp.obstacle import PRESETS, CpObstacle
from handhold.rules.cp.round import Round, play_round_alone
from handhold.schemas.campaigns.records import page_of
from handhold.schemas.games import cp as schemas
from handhold.schemas.games.rolls import ToRoll
from handhold.text.cp import catch_summary, round_summary

blp = Blueprint(
    "cp", __name__, url_prefix="/v1/cp", description="Climbing points, for GURPS. No token, and nothing is stored."
)


@blp.post("/turns")
@blp.arguments(schemas.TurnRequestSchema())
@blp.response(200, schemas.TurnResultSchema)
def resolve_cp_turn(asked: ToRoll[Round]) -> Response:
    """Play one round.

    The climber rolls for CP, the obstacle acts, and the climber holds on or moves. Send the reply's `state` back to
    play the next round. A fall is a result, not an error.
    """
    roller = asked.roller()
    result = play_round_alone(asked.subject, roller)
    summary = round_summary(asked.subject, result, roller.rolls)
    return reply(result_document(result, summary, roller.rolls))


@blp.post("/catches")
@blp.arguments(schemas.CatchRequestSchema())
@blp.response(200, schemas.CatchResultSchema)
def resolve_cp_catch(asked: ToRoll[Round]) -> Response:
    """Try to catch a falling comrade.

    Resolves the rescuer's side: the `state` and `fall` are theirs. Their state may be at the finish.
    """
    roller = asked.roller()
    result = try_catch_alone(asked.subject, roller)
    summary = catch_summary(asked.subject, result, roller.rolls)
    return reply(result_document(result, summary, roller.rolls))


@blp.get("/presets")
@blp.response(200, page_of(schemas.PresetSchema))
def list_cp_presets() -> Response:
    """List the preset obstacles.

    Each comes with its skill, ST, dice and speeds.
    """
    items = [
        {
            "preset": key,
            "name": key.replace("_", " ").capitalize(),
            **as_fields(preset),
            **as_fields(CpObstacle(key).figures()),
        }
        for key, preset in PRESETS.items()
    ]
    return reply({"items": items, "next": None})
