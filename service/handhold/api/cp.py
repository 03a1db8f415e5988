"""Stateless climbing points."""

from handhold.api.operations import Resource
from handhold.rules.cp.catching import Catch, try_catch_alone
from handhold.rules.cp.obstacle import PRESETS, CpObstacle
from handhold.rules.cp.round import Round, play_round_alone
from handhold.schemas.cp import (
    CatchRequestSchema,
    CatchResultSchema,
    PresetListSchema,
    TurnRequestSchema,
    TurnResultSchema,
)
from handhold.schemas.documents import Document, chosen, rendered, result_document, spread
from handhold.schemas.rolls import roller_for
from handhold.text.cp import catch_summary, round_summary

resource = Resource("cp", "Climbing points, for GURPS. No token, and nothing is stored.")


@resource.operation("POST", "/cp/turns", "anyone", TurnResultSchema, body=TurnRequestSchema)
def resolve_cp_turn(body: Document) -> Document:
    """Play one round.

    The climber rolls for CP, the obstacle acts, and the climber holds on or moves. Send the reply's `state` back to
    play the next round. A fall is a result, not an error.
    """
    round_, roller = Round(**chosen(body, Round)), roller_for(body)
    result = play_round_alone(round_, roller)
    summary = round_summary(round_, result, roller.rolls)
    return rendered(result_document(result, summary, roller.rolls), body.get("render"))


@resource.operation("POST", "/cp/catches", "anyone", CatchResultSchema, body=CatchRequestSchema)
def resolve_cp_catch(body: Document) -> Document:
    """Try to catch a falling comrade.

    Resolves the rescuer's side: the `state` and `fall` are theirs. Their state may be at the finish.
    """
    catch, roller = Catch(**chosen(body, Catch)), roller_for(body)
    result = try_catch_alone(catch, roller)
    summary = catch_summary(catch, result, roller.rolls)
    return rendered(result_document(result, summary, roller.rolls), body.get("render"))


@resource.operation("GET", "/cp/presets", "anyone", PresetListSchema)
def list_cp_presets() -> Document:
    """List the preset obstacles.

    Each comes with its skill, ST, dice and speeds.
    """
    items = [
        {
            "preset": key,
            "name": key.replace("_", " ").capitalize(),
            **spread(preset),
            **spread(CpObstacle(key).figures()),
        }
        for key, preset in PRESETS.items()
    ]
    return {"items": items, "next": None}
