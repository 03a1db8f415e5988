"""A campaign's odds are worked out one request at a time, so that a table waits only for its own work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from handhold.api.plumbing.context import service
from handhold.play.caller import Caller

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding = threading.Lock()


@contextmanager
def odds_turn(caller: Caller) -> Iterator[None]:
    """It bounds one campaign's memory, and its later requests find the first one's odds remembered."""
    with _finding:
        turn = _turns.setdefault(caller.campaign_id, threading.Semaphore())
    if not turn.acquire(blocking=False):
        service().database.let_go()
        turn.acquire()
    try:
        yield
    finally:
        turn.release()
