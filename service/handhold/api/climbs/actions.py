"""The actions of a stored climb. Each one's route, name and description come from its definition in `play`."""

from flask import Response

from handhold.api.climbs.playing import play, plays
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint, has_required_field
from handhold.play.caller import Caller
from handhold.play.fast_forward import FastForward
from handhold.play.order import AnyOrder
from handhold.play.records import ClimbRecord
from handhold.play.views import show_climb
from handhold.schemas.climbs.actions import ORDER_SCHEMAS, OrderSchema, RoundsOrderSchema
from handhold.schemas.climbs.events import PlayedRoundsSchema, PlayedSchema

blp = Blueprint(
    "actions",
    __name__,
    url_prefix="/v1/climbs/<climb_id>",
    description="Each raises the climb's version by one and adds one event; `rounds` does so for each turn. A players' "
    "token may choose only `reserve`, `max_steps`, `on_rope`, `advised`, `steps`, haulers, a catch's `grip`, a "
    "preparation and the `roll` for Luck, and supply its own dice if the campaign has `players_roll_dice`.",
)


def _add_route(schema: OrderSchema | RoundsOrderSchema) -> None:
    action = schema.model

    @token_required("gm" if action.for_gm else "player")
    @blp.arguments(schema, required=has_required_field(schema))
    @blp.response(201, PlayedRoundsSchema if action is FastForward else PlayedSchema)
    @plays(with_odds=action.replans)
    def act(order: AnyOrder | FastForward, record: ClimbRecord, caller: Caller) -> Response:
        return play(order, record, caller, lambda left: {"climb": show_climb(left, caller)})

    act.__name__, act.__doc__ = action.operation_id, action.__doc__
    blp.post(f"/{action.action}")(act)


for each in ORDER_SCHEMAS:
    _add_route(each)
