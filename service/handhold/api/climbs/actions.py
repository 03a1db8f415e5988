"""The actions of a stored climb. Each one's route, name and description come from its definition in `play`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps

from flask import Response

from handhold.api.climbs.climbs import climb_version
from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint, View, documented, has_required_field, no_query
from handhold.api.plumbing.etags import if_match
from handhold.api.plumbing.replies import prefers_minimal, reply
from handhold.api.plumbing.writes import idempotent, writes
from handhold.play import fast_forward, perform
from handhold.play.caller import Caller
from handhold.play.documents import Document, rendered
from handhold.play.fast_forward import FastForward
from handhold.play.order import AnyOrder
from handhold.play.records import ClimbRecord
from handhold.play.rolling import new_entropy
from handhold.play.views import show_climb
from handhold.schemas.climbs.actions import ORDER_SCHEMAS, OrderSchema
from handhold.schemas.climbs.events import PlayedSchema
from handhold.schemas.climbs.fast_forward import PlayedRoundsSchema, RoundsOrderSchema
from handhold.store import climbs, log
from handhold.store.access import Transaction
from handhold.store.archive import StoredArchive
from handhold.text.chat import Platform

blp = Blueprint(
    "actions",
    __name__,
    url_prefix="/v1/climbs/<climb_id>",
    description="Each raises the climb's version by one and adds one event; `rounds` does so for each turn. A players' "
    "token may choose only `reserve`, `max_steps`, `on_rope`, `advised`, `steps`, haulers, a catch's `grip` "
    "and the `roll` for Luck, and "
    "supply its own dice if the campaign has `players_roll_dice`.",
)


def _add_route(schema: OrderSchema) -> None:
    action = schema.model

    @token_required("gm" if action.for_gm else "player")
    @no_query
    @blp.arguments(schema, required=has_required_field(schema))
    @_one_throw
    @writes
    @partial(idempotent, at_any_size=action.closes, admit=partial(_admit_repeat, perform.check_caller))
    @if_match(climb_version)
    @blp.response(201, PlayedSchema)
    def act(order: AnyOrder, transaction: Transaction, climb_id: str) -> Response:
        caller = transaction.caller
        record, event = perform.perform(order, climbs.find(transaction, climb_id), caller, StoredArchive(transaction))
        log.append(transaction, record, event)
        return _played({"result": rendered(event.result, order.render)}, record, caller, order.render)

    act.__name__, act.__doc__ = action.operation_id, action.__doc__
    blp.post(f"/{action.action}")(act)


def _one_throw(view: View) -> View:
    """Settles the server's dice before `@writes`, which may start the view again."""

    @wraps(view)
    def throw(order: AnyOrder | FastForward, **given: object) -> Response:
        return view(replace(order, entropy=new_entropy()), **given)

    return documented(throw, responses={429: "Problem429"}, **{"x-prefer": True})


def _admit_repeat(check: Callable[..., object], order: object, transaction: Transaction, climb_id: str) -> None:
    check(order, climbs.find(transaction, climb_id).climb, transaction.caller)


def _played(document: Document, record: ClimbRecord, caller: Caller, render: Sequence[Platform]) -> Response:
    if not prefers_minimal():
        return reply(document | {"climb": show_climb(record, caller, render)}, 201)
    response = reply(document | {"version": record.version}, 201)
    response.headers["Preference-Applied"] = "return=minimal"
    return response


for each in ORDER_SCHEMAS:
    _add_route(each)


@blp.post("/rounds")
@token_required("player")
@no_query
@blp.arguments(RoundsOrderSchema(), required=False)
@_one_throw
@writes
@partial(idempotent, admit=partial(_admit_repeat, fast_forward.check_caller))
@if_match(climb_version)
@blp.response(201, PlayedRoundsSchema)
def play_rounds(order: FastForward, transaction: Transaction, climb_id: str) -> Response:
    """Fast-forward a climb.

    It is exactly those climbers' `turns` posted one by one, in party order and round by round, up to 200 of them. It
    stops at once when someone is `falling`, or has fallen with Luck to spend, since those are a person's decisions. In
    TGS, a round is one check for each climber who can get up, in the best order.
    """
    before, caller = climbs.find(transaction, climb_id), transaction.caller
    played = fast_forward.fast_forward(order, before, caller, StoredArchive(transaction))
    log.append(transaction, played.record, *played.events)
    digest = {
        "summary": played.summary,
        "turns": len(played.events),
        "stopped": played.stopped,
        "back_to": before.version,
    }
    return _played(rendered(digest, order.render), played.record, caller, order.render)
