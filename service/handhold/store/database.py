"""The engine and its transactions, on SQLite and PostgreSQL alike."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import msgspec
from sqlalchemy import URL, Connection, Executable, RowMapping, Update, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from handhold.store.faults import Fault, Faulty

# For one process. Four of them fit within the 100 connections that PostgreSQL allows by default.
POOL_SIZE = 20
PATIENCE_SECONDS = 30
# A request may wait this long twice: for its turn at the database, and then for the database.
SERVING_PATIENCE_SECONDS = 4
CONNECT_SECONDS = 3
FAULT_MEMORY_SECONDS = 30
_SERVICE_LOCK = int.from_bytes(b"handhold")


class Unusable(Exception):
    """The database cannot be used, for a reason that the host can mend."""


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().absolute()))
    raise Unusable("HANDHOLD_DATABASE_URL must look like sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME.")


class Database:
    sqlite_sync = "FULL"

    def __init__(self, url: str, *, is_serving: bool = False) -> None:
        """A service gives up on a hung database within seconds. A command or a migration may take its time."""
        self.url = read_url(url)
        self.kind = self.url.get_backend_name()
        self.file = Path(str(self.url.database)) if self.kind == "sqlite" else None
        self._patience = SERVING_PATIENCE_SECONDS if is_serving else PATIENCE_SECONDS
        self._writers = threading.Lock()
        self._fault: tuple[Fault, float] | None = None
        # Behind PgBouncer the next transaction may be on another connection, which lacks our prepared statements.
        postgres = {"connect_timeout": CONNECT_SECONDS, "prepare_threshold": None, "autocommit": True}
        # Neither driver starts a transaction. This class does, so a lone statement takes one round trip and not three.
        options = {"timeout": self._patience, "isolation_level": None} if self.file else postgres
        try:
            self.engine = create_engine(
                self.url,
                connect_args={key: value for key, value in options.items() if key not in self.url.query},
                pool_size=POOL_SIZE,
                max_overflow=0,
                pool_timeout=self._patience,
                pool_use_lifo=True,
                hide_parameters=True,
                json_serializer=lambda value: msgspec.json.encode(value).decode(),
                json_deserializer=_decode_json,
            )
        except ImportError:
            raise Unusable("PostgreSQL needs Handhold's 'postgres' extra: pip install '.[postgres]'.") from None
        if self.file:
            event.listen(self.engine, "connect", lambda driver, _record: driver.execute("PRAGMA foreign_keys = ON"))
        else:
            # It imports psycopg, which is an extra.
            from handhold.store.watchdog import Watchdog

            Watchdog(self._patience if is_serving else 0).watch(self.engine)

    def __str__(self) -> str:
        # The query is left out because it can hold a password too.
        where = self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        return f"{'SQLite' if self.file else 'PostgreSQL'} at {where}"

    @property
    def recent_fault(self) -> Fault | None:
        fault, until = self._fault or (None, 0)
        return fault if time.monotonic() < until else None

    def remember(self, fault: Fault) -> None:
        """For the health check, which can find out for itself only whether the database is away."""
        if fault != Fault.database_away:
            self._fault = (fault, time.monotonic() + FAULT_MEMORY_SECONDS)

    def first_row(self, query: Executable, **values: object) -> RowMapping | None:
        """A pooled connection may be dead. Retrying a request's first read finds that out without an extra ping."""
        with self.engine.connect() as connection:
            began = time.monotonic()
            try:
                return connection.execute(query, values).mappings().first()
            except DBAPIError as error:
                # A dead connection fails at once. A slow failure is a hung database, which a retry would only wait for.
                if not error.connection_invalidated or time.monotonic() - began > 1:
                    raise
                connection.rollback()
                return connection.execute(query, values).mappings().first()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """PostgreSQL would show each statement the latest commits even in a transaction, so there it begins none."""
        with self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Every read sees the database as it was at the first."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, *, is_one_statement: bool = False) -> Iterator[Connection]:
        """With `is_one_statement` no transaction is begun, so that statement commits by itself."""
        with self._turn_to_write(), self.engine.connect() as connection, self._committing(connection, is_one_statement):
            yield connection
        # A commit shows that the disk works again, but not that a damaged page has been mended.
        if self.recent_fault != Fault.database_damaged:
            self._fault = None

    def write_unsynced(self, statement: Update, **values: object) -> RowMapping | None:
        """It commits itself without waiting for the disk, so a power cut may lose it. Gives the row that it returns."""
        with self._turn_to_write(), self.engine.connect() as connection:
            if self.file:
                connection.exec_driver_sql("PRAGMA synchronous = NORMAL")
            return connection.execute(statement if self.file else _unsynced(statement), values).mappings().one_or_none()

    @contextmanager
    def writing_alone(self) -> Iterator[Connection]:
        """For what no campaign's lock covers, such as the set of campaigns."""
        with self.writing() as connection:
            if not self.file:
                connection.execute(select(func.pg_advisory_xact_lock(_SERVICE_LOCK)))
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """SQLite alters a table by dropping and rebuilding it, so foreign keys are off, or the drop would cascade."""
        if not self.file:
            with self.writing_alone() as connection:
                yield connection
            return
        with self._turn_to_write(), self.engine.connect() as connection:
            # This connection is closed afterwards, so that no request gets it from the pool with its keys off.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.commit()
            with self._committing(connection):
                yield connection

    @contextmanager
    def _committing(self, connection: Connection, is_one_statement: bool = False) -> Iterator[None]:
        with connection.begin():
            if self.file:
                connection.exec_driver_sql(f"PRAGMA synchronous = {self.sqlite_sync}")
            if not is_one_statement:
                # After a plain BEGIN, SQLite fails at the first write if another writer got there first.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            yield

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite waits for a writer by sleeping and retrying, which starves some of them. A lock makes them queue."""
        if self.file and not self._writers.acquire(timeout=self._patience):
            raise Faulty(Fault.database_away, "another write is taking too long")
        try:
            yield
        finally:
            if self.file:
                self._writers.release()


@cache
def _unsynced(statement: Update) -> Update:
    return statement.where(func.set_config("synchronous_commit", "off", True) == "off")


def _decode_json(stored: str | bytes) -> object:
    """SQLite checks a page's structure, but not what it holds."""
    try:
        return msgspec.json.decode(stored)
    except msgspec.DecodeError as error:
        raise Faulty(Fault.database_damaged, str(error)) from None
