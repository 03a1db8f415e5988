"""A campaign's odds are worked out one request at a time, so that a table waits only for its own work."""

import threading
from weakref import WeakValueDictionary

from handhold.play.caller import Caller

_turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding = threading.Lock()


def odds_turn(caller: Caller) -> threading.Semaphore:
    """It bounds one campaign's memory, and its later requests find the first one's odds remembered."""
    with _finding:
        return _turns.setdefault(caller.campaign_id, threading.Semaphore())
