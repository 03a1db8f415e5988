"""Time limits on PostgreSQL's answers.

A server that is frozen cannot enforce its own timeouts, its kernel keeps the connection alive, and psycopg has no
timeout. So a thread shuts the socket of a statement that goes unanswered, and the driver sees a lost connection.
"""

import socket
import threading
import time
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import Engine, event

_TICK_SECONDS = 0.25


class Watchdog:
    def __init__(self, seconds: float) -> None:
        """0 is no limit."""
        self._seconds = seconds
        self._waited: dict[psycopg.Connection, float] = {}
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def watch(self, engine: Engine) -> None:
        # This goes ahead of the queries that SQLAlchemy itself makes on a new connection.
        event.listen(engine, "connect", self._connected, insert=True)
        event.listen(engine, "do_execute", self._execute)
        event.listen(engine, "do_executemany", self._asked)

    def _connected(self, connection: psycopg.Connection, _record: object) -> None:
        # This cursor binds its values itself, so that a statement can carry a setting in the same round trip.
        connection.cursor_factory = psycopg.ClientCursor
        self._waited[connection] = 0
        # It starts only now, because a thread would not outlive the fork of a server that loads the app first.
        with self._starting:
            if self._seconds and self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _asked(self, cursor: psycopg.Cursor, *_statement: object) -> None:
        self._waited[cursor.connection] = 0

    def _execute(self, cursor: psycopg.Cursor, statement: str, values: Any, _context: object) -> bool:
        """A backend that waits for a lock does not notice that its client has gone, so it must give up first.

        PgBouncer keeps no session's settings and can lose a cancel, so every statement carries the limit.
        """
        self._asked(cursor)
        cursor.execute(f"SET LOCAL lock_timeout = {int(900 * self._seconds)}; {statement}", values).nextset()
        return True

    def _run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            for connection in self._waited.copy():
                # The connection may be closed at any moment by the thread that uses it.
                with suppress(psycopg.Error, OSError):
                    self._check(connection)

    def _check(self, connection: psycopg.Connection) -> None:
        if connection.closed:
            del self._waited[connection]
        elif connection.info.transaction_status != TransactionStatus.ACTIVE:
            self._waited[connection] = 0
        elif self._waited[connection] < self._seconds:
            self._waited[connection] += _TICK_SECONDS
        else:
            with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as duplicate:
                duplicate.shutdown(socket.SHUT_RDWR)
