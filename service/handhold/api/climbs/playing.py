"""A write to a climb: lease it, play it with nothing locked, and commit."""

from collections.abc import Callable
from functools import wraps

from flask import Response

from handhold.api.plumbing.blueprint import View, documented
from handhold.api.plumbing.context import odds_turn, service
from handhold.api.plumbing.etags import require_match
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.writes import first_reply, idempotent_request
from handhold.play.caller import Caller
from handhold.play.documents import Document
from handhold.play.fast_forward import FastForward, fast_forward
from handhold.play.order import AnyOrder
from handhold.play.perform import perform
from handhold.play.records import ClimbRecord
from handhold.store import leases, log, repeats
from handhold.store.archive import Lookups


def play(
    order: AnyOrder | FastForward, record: ClimbRecord, caller: Caller, show: Callable[[ClimbRecord], Document]
) -> Response:
    """Play an order and store it. `show` gives the rest of the reply, from the climb that the order left."""
    archive = Lookups(service().database, caller)
    if isinstance(order, FastForward):
        record, events = fast_forward(order, record, caller, archive)
    else:
        record, event = perform(order, record, caller, archive)
        events = [event]
    response = reply({"result": events[-1].digest or events[-1].result, "version": record.version, **show(record)}, 201)
    keyed = idempotent_request()
    with log.appending(service().database, caller, record, events, has_more=bool(keyed)) as transaction:
        # The lease is on one climb, so the key may have been used meanwhile for another.
        if keyed and not repeats.recall(transaction, keyed):
            repeats.keep(transaction, keyed, repeats.KeptReply(201, response.get_data()), at_any_size=order.closes)
    return response


def plays(*, with_odds: bool) -> Callable[[View], View]:
    """Gives the view the climb's `record` to `play`. It takes an Idempotency-Key and an If-Match."""

    def decorate(view: View) -> View:
        @wraps(view)
        def write(asked: object, caller: Caller, climb_id: str, **ids: str) -> Response:
            with leases.taking(service().database, caller, climb_id, odds_turn(caller) if with_odds else None) as lease:
                if repeated := first_reply(caller):
                    return repeated
                require_match(caller, climb_state(caller, climb_id, lease.record.version))
                response = view(asked, record=lease.record, caller=caller, **ids)
                lease.has_ended = True
                return response

        return documented(write, responses={412: "Problem412", 429: "Problem429"}, **{"x-idempotent": True})

    return decorate


def between_actions(view: View) -> View:
    """For a write to a climb that is no action, so that it never lands in the middle of one."""

    @wraps(view)
    def write(*args: object, caller: Caller, climb_id: str) -> Response:
        with leases.taking(service().database, caller, climb_id):
            return view(*args, caller=caller, climb_id=climb_id)

    return documented(write, responses={429: "Problem429"})


def climb_state(caller: Caller, climb_id: str, version: int) -> object:
    """All that the reads of a climb depend on."""
    return climb_id, version, caller.may_roll, caller.has_log_room
