"""The engine, and the two kinds of transaction, on SQLite and PostgreSQL alike."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import URL, Connection, Row, Select, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

POOL_SIZE = 16
SQLITE_PATIENCE_SECONDS = 30
POSTGRES_PATIENCE_SECONDS = 3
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
    """Connections autocommit, so a lone read costs one round trip. Anything more goes in `writing` or `snapshot`."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.kind = self.url.get_backend_name()
        self.file = Path(str(self.url.database)) if self.kind == "sqlite" else None
        # SQLite's own waiting is a sleep and a retry, which starves some writers. A lock queues them.
        self._writers = threading.Lock() if self.file else nullcontext()
        patience = {"timeout": SQLITE_PATIENCE_SECONDS} if self.file else {"connect_timeout": POSTGRES_PATIENCE_SECONDS}
        try:
            self.engine = create_engine(
                self.url,
                connect_args={key: value for key, value in patience.items() if key not in self.url.query},
                isolation_level="AUTOCOMMIT",
                pool_size=POOL_SIZE,
                pool_use_lifo=True,
                hide_parameters=True,
                json_serializer=lambda value: msgspec.json.encode(value).decode(),
                json_deserializer=msgspec.json.decode,
            )
        except ImportError:
            raise Unusable("PostgreSQL needs Handhold's 'postgres' extra: pip install '.[postgres]'.") from None
        if self.file:
            event.listen(self.engine, "connect", _set_up_sqlite)

    def __str__(self) -> str:
        # The query is left out because it can hold a password too.
        where = self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        return f"{'SQLite' if self.file else 'PostgreSQL'} at {where}"

    @contextmanager
    def writing(self, connection: Connection) -> Iterator[None]:
        # A plain BEGIN on SQLite fails at its first write if another writer got there first.
        with self._writers, _transaction(connection, "BEGIN IMMEDIATE" if self.file else "BEGIN"):
            yield

    @contextmanager
    def snapshot(self, connection: Connection) -> Iterator[None]:
        with _transaction(connection, "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"):
            yield

    @contextmanager
    def writing_alone(self) -> Iterator[Connection]:
        """For what no campaign's lock covers: the schema, and the set of campaigns."""
        with self.engine.connect() as connection, self.writing(connection):
            if not self.file:
                connection.execute(select(func.pg_advisory_xact_lock(_SERVICE_LOCK)))
            yield connection


def first_read(connection: Connection, query: Select[Any], values: dict[str, Any]) -> Row[Any] | None:
    """A pooled connection may have died while idle. Retrying a request's first read does a ping's work for nothing."""
    try:
        return connection.execute(query, values).first()
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
        connection.rollback()
        return connection.execute(query, values).first()


@contextmanager
def _transaction(connection: Connection, begin: str) -> Iterator[None]:
    connection.exec_driver_sql(begin)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
