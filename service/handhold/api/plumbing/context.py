"""What one running service has, for its views."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from flask import current_app

from handhold import limits
from handhold.play.caller import Caller
from handhold.rules.refusals import Busy
from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.watcher import Watcher

_finding = threading.Lock()


@dataclass(frozen=True)
class Service:
    settings: Settings
    database: Database
    watcher: Watcher
    heavy_slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(limits.HEAVY_AT_ONCE))
    upload_slots: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(limits.UPLOADS_AT_ONCE))
    sheet_slots: threading.Semaphore = field(default_factory=threading.Semaphore)
    odds_turns: WeakValueDictionary[str, threading.Semaphore] = field(default_factory=WeakValueDictionary)


def service() -> Service:
    running: Service = current_app.extensions["handhold"]
    return running


def odds_turn(caller: Caller) -> threading.Semaphore:
    """A campaign's odds are worked out one request at a time, so that a table waits only for its own work.

    That bounds one campaign's memory, and its later requests find the first one's odds remembered.
    """
    with _finding:
        return service().odds_turns.setdefault(caller.campaign_id, threading.Semaphore())


def heavy_work(is_heavy: bool = True) -> AbstractContextManager[None]:
    """Refuse rather than queue, since each of these can take seconds and its client can as well ask again."""
    return holding(service().heavy_slots) if is_heavy else nullcontext()


@contextmanager
def holding(slots: threading.Semaphore, queue_seconds: float = 0) -> Iterator[None]:
    if not slots.acquire(timeout=queue_seconds):
        raise Busy("busy", "The service is busy with other large requests. Try again in a moment.")
    try:
        yield
    finally:
        slots.release()
