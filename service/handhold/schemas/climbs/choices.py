"""What a caller may do in a climb now."""

from collections.abc import Mapping
from typing import get_args

from marshmallow import fields

from handhold.odds.plans import PaceName
from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.play.order import Input
from handhold.schemas.climbs.actions import ORDER_SCHEMAS
from handhold.schemas.games.rolls import NeededRollSchema, RenderedSchema
from handhold.schemas.plumbing.base import Reply, nullable, sometimes
from handhold.schemas.plumbing.outputs import boolean, code, integer, number, one_of, part, several, string
from handhold.store.climbs import ClimbStatus

_FIELDS = {schema.model.action: schema.fields for schema in ORDER_SCHEMAS}
_TYPES = {fields.Integer: "integer", fields.Boolean: "boolean", fields.String: "string"}
_LIMITS = ("minimum", "maximum", "maxLength", "enum")


def form_of(action: str, inputs: Mapping[str, Input]) -> Document:
    """The JSON Schema of some of an action's fields, with the limits that its route holds them to."""
    properties = {}
    for name, asked in inputs.items():
        field = _FIELDS[action][name]
        properties[name] = {
            "title": asked.title,
            "type": next(kind for base, kind in _TYPES.items() if isinstance(field, base)),
            **({} if asked.present is None else {"default": asked.present}),
            **{key: field.metadata[key] for key in _LIMITS if key in field.metadata},
        }
    return {"type": "object", "required": [name for name in inputs if inputs[name].required], "properties": properties}


class ChoiceOddsSchema(Reply):
    """The first four for a climber, a pace, a move or a check, and the last two for a catch."""

    finished = sometimes(number("The chance of reaching the end within `rounds`."))
    fell = sometimes(number("The chance of falling first."))
    rounds = sometimes(integer("The climb's `deadline`, or 1 for a check."))
    mean_rounds = sometimes(nullable(number("Given a finish.")))
    caught = sometimes(number("The chance that the faller is caught."))
    both_fell = sometimes(number("The chance that the rescuer is pulled off as well."))


class StandingSchema(Reply):
    character_id = string("As in the climb.")
    name = string("For people.")
    standing = string("Where they are, and what bears on their next move, in a sentence or two.")
    odds = nullable(part(ChoiceOddsSchema, "Under their own plan. Null unless they are under way."))


class ChoiceSchema(Reply):
    """Something that this caller may do now: POST `body` to `/v1/climbs/{id}/{action}`."""

    id = string("At most 40 characters, and the same for the same choice at every version.")
    label = string("For a button. It may hold a name, so show it as text.")
    character_id = nullable(string("Whose choice it is: for a catch, the rescuer's. Null for the whole climb's."))
    action = code((*ACTION_NAMES, "rounds"), "The last part of the path.")
    body = fields.Dict(metadata={"description": "Carries a version guard, so that a double click plays once."})
    inputs = nullable(
        fields.Dict(
            metadata={
                "description": (
                    "A flat JSON Schema of what a person may add to `body`. A `default` is the present value."
                )
            }
        )
    )
    role = one_of(Role, "The least role that may take it.")
    confirm = nullable(string("A question to ask first."))
    odds = nullable(part(ChoiceOddsSchema, "What follows from it."))
    pace = nullable(code(get_args(PaceName), "For a plan that is one of the paces."))
    current = sometimes(boolean("On the pace that the climber is keeping already."))
    most_steps = sometimes(integer("For `moves`: the most `steps` that can be paid for."))
    rolls = sometimes(
        several(NeededRollSchema, "The climber's own rolls that it may need, if the caller may supply them.")
    )
    agent_ids = sometimes(
        several(string("An id."), "For the GM's token: every climber whose player may take it, if several.")
    )


class SuggestionSchema(Reply):
    id = string("One of the choices. It needs no input.")
    why = string("A sentence to show beside the button.")


class ChoicesSchema(Reply):
    name = string("The climb's.")
    version = integer("The climb's.")
    status = one_of(ClimbStatus, "A climb that has ended may still have choices, such as Luck on its last fall.")
    summary = string("Where everyone is. With no suggestion, a last line says why.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    climbers = several(StandingSchema, "The party, in order of entry.")
    choices = several(ChoiceSchema, "Each climber's, the most usual first, and then those of the whole climb.")
    suggested = nullable(part(SuggestionSchema, "What a sensible table would do next."))
