"""What a caller may do in a climb now, and taking one of those choices."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import cast, get_args

from marshmallow import INCLUDE, ValidationError, fields, post_load, pre_load

from handhold import limits
from handhold.odds.cp.plans import PaceName
from handhold.odds.dice import CatchChances
from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Role
from handhold.play.choices.offers import Offer
from handhold.play.choices.suggestions import Suggestion
from handhold.play.choices.taking import Taking
from handhold.play.documents import Document, as_fields, fields_for
from handhold.play.fast_forward import FastForward
from handhold.play.order import AnyOrder, Input
from handhold.rules.climb.party import Status
from handhold.rules.refusals import Invalid
from handhold.schemas.climbs.actions import ORDER_SCHEMAS
from handhold.schemas.climbs.climbs import ClimbSchema, WithActor
from handhold.schemas.climbs.events import ActionResultSchema, DigestSchema
from handhold.schemas.games.odds import Chances
from handhold.schemas.games.rolls import NeededRollSchema, RenderedSchema, WithDice
from handhold.schemas.plumbing.base import Reply, Request, any_of, invalid, load, nullable, sometimes
from handhold.schemas.plumbing.inputs import Flag, Whole
from handhold.schemas.plumbing.manner import Waiting
from handhold.schemas.plumbing.outputs import boolean, code, integer, one_of, part, reply_of, several, string
from handhold.schemas.plumbing.spelling import explain_unknown, respelt
from handhold.store.climbs import ClimbStatus

_SCHEMAS: dict[str, Request] = {schema.model.action: schema for schema in ORDER_SCHEMAS}
_WITH_CLIMB = Flag("Puts the whole `climb` in the menu, for a client that draws the wall.")
_TYPES = {fields.Integer: "integer", fields.Boolean: "boolean", fields.String: "string"}
_LIMITS = ("minimum", "maximum", "maxLength", "enum")


def form_of(action: str, inputs: Mapping[str, Input]) -> Document:
    """The JSON Schema of some of an action's fields, with the limits that its route holds them to."""
    properties = {
        name: {"title": asked.title, **_limits_of(action, name)}
        | ({} if asked.present is None else {"default": asked.present})
        for name, asked in inputs.items()
    }
    return {"type": "object", "required": [name for name in inputs if inputs[name].required], "properties": properties}


@cache
def _limits_of(action: str, name: str) -> Document:
    field = _SCHEMAS[action].fields[name]
    kind = next(kind for base, kind in _TYPES.items() if isinstance(field, base))
    return {"type": kind} | {key: field.metadata[key] for key in _LIMITS if key in field.metadata}


class TakingSchema(WithDice, WithActor):
    """Beside these, it holds the choice's `inputs`."""

    class Meta:
        unknown = INCLUDE

    version = Whole(0, limits.VERSION, "The menu's. A climber's choice is then stale if that climber has changed.")
    with_climb = _WITH_CLIMB
    unless_hidden = Flag("Makes a hidden climb a 404 for the GM too, for a bot that serves players with that token.")

    @pre_load
    def tidy(self, data: object, **_options: object) -> Document:
        tidied: Document = super().tidy(data)
        return tidied | {name: data[name] for name in tidied.keys() - self.fields.keys() if isinstance(data, dict)}

    @post_load
    def make(self, data: Document, **_options: object) -> Taking:
        inputs = {name: data.pop(name) for name in list(data) if name not in self.fields}
        return Taking(inputs=inputs, **data)


def order_of(offer: Offer, taking: Taking, version: int) -> AnyOrder | FastForward:
    """A choice with a person's inputs, held to the limits of its action's own route."""
    try:
        inputs = respelt(taking.inputs, offer.button.inputs)
    except ValidationError as error:
        raise invalid(error.messages) from None
    faults = explain_unknown((name for name in inputs if name not in offer.button.inputs), offer.button.inputs, "input")
    given = {name: value for name, value in inputs.items() if value is not None}
    missing = (name for name, asked in offer.button.inputs.items() if asked.required and name not in given)
    if faults := faults | {name: ["Needed, and missing."] for name in missing}:
        raise invalid(faults)
    # A form may send back all that it showed. That is no choice of a reserve, say, which would end a climber's advice.
    given = {name: value for name, value in given.items() if not _is_as_shown(offer.button.inputs[name], value)}
    order = load(_SCHEMAS[offer.action], offer.body(version) | given)
    if isinstance(order, FastForward) and (taking.is_by_hand or taking.seed):
        raise Invalid.at(
            "dice", "invalid", "A fast-forward rolls its own dice. To type them in, play one round at a time."
        )
    return cast(AnyOrder | FastForward, replace(order, **fields_for(type(order), as_fields(taking))))


def _is_as_shown(asked: Input, value: object) -> bool:
    return not asked.required and asked.present is not None and str(value).strip() == str(asked.present)


class MenuQuery(Waiting):
    with_climb = _WITH_CLIMB


ChoiceOddsSchema = any_of("ChoiceOdds", "Those of a catch, or else the others.", Chances, reply_of(CatchChances))
ChoiceResultSchema = any_of(
    "ChoiceResult", "That of its action, or a fast-forward's digest.", ActionResultSchema, DigestSchema
)


class StandingSchema(Reply):
    character_id = string("As in the climb.")
    name = string("For people.")
    status = one_of(Status, "As in the climb.")
    carries_rope = boolean("Whether they have the rope that is still to go up.")
    standing = string("Where they are, and what bears on their next move, in a sentence or two.")
    odds = nullable(part(ChoiceOddsSchema, "Under their own plan. Null unless they are under way."))


class InputSchema(Reply):
    title = string("Its label.")
    type = code(_TYPES.values(), "Its JSON type.")
    default = sometimes(fields.Raw(metadata={"description": "The present value.", "type": [*_TYPES.values()]}))
    minimum = sometimes(integer("Of an integer."))
    maximum = sometimes(integer("Of an integer."))
    maxLength = sometimes(integer("Of a string."))  # noqa: N815
    enum = sometimes(several(string("A value."), "If it must be one of these."))


class FormSchema(Reply):
    """A flat JSON Schema."""

    type = string("`object`.")
    required = several(string("A name."), "The inputs that must be given.")
    properties = fields.Dict(fields.String(), fields.Nested(InputSchema))


class ChoiceSchema(Reply):
    """Something that this caller may do now. Take it by its `id`, or POST its `body` to its `action`."""

    id = string("At most 40 characters, and the same for the same choice at every version.")
    title = string("For a button. It may hold a name, so show it as text.")
    label = string("The title, with its odds.")
    prefix = string("To put before the title or the label, where the choice is not drawn under its climber's name.")
    primary = boolean("Whether to show it at first sight: at most four for a climber, and two for the whole climb.")
    character_id = nullable(string("Whose choice it is: for a catch, the rescuer's. Null for the whole climb's."))
    action = code((*ACTION_NAMES, "rounds"), "The last part of the path.")
    body = fields.Dict(metadata={"description": "Carries a version guard, so that a double click plays once."})
    inputs = nullable(part(FormSchema, "What a person may fill in, to be sent when it is taken."))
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


class ChoicesSchema(Reply):
    name = string("The climb's.")
    version = integer("The climb's.")
    status = one_of(ClimbStatus, "A climb that has ended may still have choices, such as Luck on its last fall.")
    summary = string("Where everyone is, and how long is left.")
    countdown = nullable(string("The clock, in a sentence."))
    conditions = several(string("A few words."), "Such as combat time and rain, to show near the wall.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    climbers = several(StandingSchema, "The party, in order of entry.")
    choices = several(ChoiceSchema, "Each climber's, the most usual first, and then those of the whole climb.")
    suggested = nullable(part(reply_of(Suggestion), "What a sensible table would do next."))
    why_none = nullable(string("Why nothing is suggested."))
    hints = several(string("A sentence or two."), "What only the GM can put right. Empty for a player.")
    climb = sometimes(part(ClimbSchema, "If `with_climb` asked for it."))


class TakenSchema(Reply):
    result = part(ChoiceResultSchema, "What happened.")
    version = integer("The climb's, afterwards.")
    menu = part(ChoicesSchema, "The choices, afterwards.")
