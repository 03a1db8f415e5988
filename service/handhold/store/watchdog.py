"""A time limit on PostgreSQL's answers.

A backend that waits for a lock does not notice that its client has gone, so a slow statement is first cancelled. A
server that is frozen does not notice that either, its kernel keeps the connection alive, and psycopg has no timeout. So
the socket is then shut, and the driver sees a lost connection.
"""

import socket
import threading
import time
from contextlib import suppress

import psycopg
from psycopg.pq import TransactionStatus
from sqlalchemy import Engine, event

_TICK_SECONDS, _CANCEL_SECONDS = 0.25, 0.5


class Watchdog:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._waited: dict[psycopg.Connection, float] = {}
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def watch(self, engine: Engine) -> None:
        # This goes ahead of the queries that SQLAlchemy itself makes on a new connection.
        event.listen(engine, "connect", self._connected, insert=True)
        event.listen(engine, "do_execute", self._asked)
        event.listen(engine, "do_executemany", self._asked)

    def _connected(self, connection: psycopg.Connection, _record: object) -> None:
        self._waited[connection] = 0
        # It starts only now, because a thread would not outlive the fork of a server that loads the app first.
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def _asked(self, cursor: psycopg.Cursor, *_statement: object) -> None:
        self._waited[cursor.connection] = 0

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
        elif self._waited[connection] < self._seconds + _CANCEL_SECONDS:
            self._waited[connection] += _TICK_SECONDS
            if self._waited[connection] - _TICK_SECONDS < self._seconds <= self._waited[connection]:
                threading.Thread(target=_cancel, args=(connection,), daemon=True).start()
        else:
            with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as duplicate:
                duplicate.shutdown(socket.SHUT_RDWR)


def _cancel(connection: psycopg.Connection) -> None:
    with suppress(psycopg.Error):
        connection.cancel_safe(timeout=_CANCEL_SECONDS)
