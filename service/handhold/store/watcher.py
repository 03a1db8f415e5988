"""Waking the requests that wait for a campaign to change.

One thread asks the database about all of them at once. That works alike on SQLite and PostgreSQL, across processes and
behind PgBouncer, and no waiting request holds a connection.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from handhold import limits
from handhold.store import faults, feed
from handhold.store.database import Database

_POLL_SECONDS = 0.1


class Waiter:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self._changed = threading.Condition()
        self._changes: float = 0  # infinite once the campaign is gone
        self._is_dismissed = False

    def wait(self, changes: int, until: float) -> bool:
        """Whether the campaign came to have more than so many changes, before that time and before a dismissal."""
        with self._changed:
            self._changed.wait_for(lambda: self._changes > changes or self._is_dismissed, until - time.monotonic())
            return self._changes > changes and not self._is_dismissed

    def tell(self, changes: float) -> None:
        if changes != self._changes:
            with self._changed:
                self._changes = changes
                self._changed.notify()

    def dismiss(self) -> None:
        with self._changed:
            self._is_dismissed = True
            self._changed.notify()


class Watcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._waiters: set[Waiter] = set()
        self._is_polling = self._is_stopped = False
        # Woken requests read again one at a time, so that hundreds of them cannot crowd out a turn.
        self.turnstile = threading.Lock()

    @property
    def waiters(self) -> int:
        return len(self._waiters)

    @contextmanager
    def watching(self, campaign_id: str) -> Iterator[Waiter | None]:
        """Gives None if too many are already waiting, or the service is stopping."""
        waiter = Waiter(campaign_id)
        try:
            yield waiter if self._admit(waiter) else None
        finally:
            with self._lock:
                self._waiters.discard(waiter)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
            for waiter in self._waiters:
                waiter.dismiss()

    def _admit(self, waiter: Waiter) -> bool:
        with self._lock:
            if self._is_stopped or self.waiters >= limits.WAITERS:
                return False
            self._waiters.add(waiter)
            if not self._is_polling:
                self._is_polling = True
                threading.Thread(target=self._poll, daemon=True).start()
            return True

    def _poll(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if not (waiters := list(self._waiters)):
                    self._is_polling = False
                    return
            # While the database is away nothing can change, so the waiters simply go on waiting.
            with suppress(*faults.ERRORS):
                counts = feed.count_changes(self._database, {waiter.campaign_id for waiter in waiters})
                for waiter in waiters:
                    waiter.tell(counts.get(waiter.campaign_id, math.inf))
