"""A write to a climb: lease it, play it with nothing locked, and commit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from flask import Response

from handhold.api.plumbing.blueprint import View, documented
from handhold.api.plumbing.context import odds_turn, service
from handhold.api.plumbing.etags import require_match
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.writes import first_reply, idempotent_request
from handhold.play import fast_forward, perform
from handhold.play.caller import Caller
from handhold.play.documents import Document, rendered
from handhold.play.fast_forward import FastForward
from handhold.play.order import AnyOrder
from handhold.play.records import ClimbRecord, Event
from handhold.store import leases, log, repeats
from handhold.store.archive import Lookups


@dataclass(frozen=True, slots=True)
class Played:
    record: ClimbRecord
    events: list[Event]
    reply: Document
    closes: bool


def play(order: AnyOrder | FastForward, record: ClimbRecord, caller: Caller) -> Played:
    archive = Lookups(service().database, caller)
    if isinstance(order, FastForward):
        record, events = fast_forward.fast_forward(order, record, caller, archive)
    else:
        record, event = perform.perform(order, record, caller, archive)
        events = [event]
    result = rendered(events[-1].digest or events[-1].result, order.render)
    closes = not isinstance(order, FastForward) and order.closes
    return Played(record, events, {"result": result, "version": record.version}, closes)


def plays(*, with_odds: bool) -> Callable[[Callable[..., Played]], View]:
    """Gives the view the climb's `record`, and stores what it played. It takes an Idempotency-Key and an If-Match."""

    def decorate(view: Callable[..., Played]) -> View:
        @wraps(view)
        def write(asked: object, caller: Caller, climb_id: str, **ids: str) -> Response:
            with leases.taking(service().database, caller, climb_id, odds_turn(caller) if with_odds else None) as lease:
                if repeated := first_reply(caller):
                    return repeated
                require_match(caller, climb_state(caller, climb_id, lease.record.version))
                response = _commit(view(asked, record=lease.record, caller=caller, **ids), caller)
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


def _commit(played: Played, caller: Caller) -> Response:
    response = reply(played.reply, 201)
    with log.appending(service().database, caller, played.record, played.events) as transaction:
        # The lease is on one climb, so the key may have been used meanwhile for another.
        if (keyed := idempotent_request()) and not repeats.recall(transaction, keyed):
            repeats.keep(transaction, keyed, repeats.KeptReply(201, response.get_data()), at_any_size=played.closes)
    return response
