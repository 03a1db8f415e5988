"""The queries that tokens, characters, obstacles and climbs share. Each is confined to the caller's campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from sqlalchemy import ColumnElement, Connection, Executable, RowMapping, Table

from handhold import limits
from handhold.play.records import Record
from handhold.rules.refusals import Absent, NotNow
from handhold.store.access import Transaction

DEFAULT_PAGE = 50
HEADING = ("id", "name", "external_id", "version", "created_at")

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class PageQuery:
    limit: int = DEFAULT_PAGE
    cursor: int | None = None
    external_id: str | None = None


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None


def find(transaction: Transaction, table: Table, record_id: str, *columns: str) -> RowMapping:
    row = None
    # PostgreSQL refuses even to look for a NUL.
    if record_id.isprintable():
        wanted = {"id": record_id, "campaign_id": transaction.campaign_id}
        row = transaction.connection.execute(_by_id(table, *columns), wanted).mappings().first()
    if row is None:
        raise absent(table)
    return row


def absent(table: Table) -> Absent:
    return Absent("not_found", f"This campaign has no {_kind_of(table)} with that id.")


def matching(
    transaction: Transaction, table: Table, *conditions: ColumnElement[bool], only: Iterable[Any] = ()
) -> Sequence[RowMapping]:
    """Oldest first, with all their columns or `only` some."""
    query = sa.select(*(list(only) or table.c)).where(table.c.campaign_id == transaction.campaign_id, *conditions)
    return transaction.connection.execute(query.order_by(table.c.position)).mappings().all()


def versions(transaction: Transaction, table: Table, *conditions: ColumnElement[bool]) -> list[tuple[object, ...]]:
    """Something that changes whenever a list of these rows does. A row with no version never changes."""
    columns = [table.c[name] for name in ("id", "version") if name in table.c]
    return [tuple(row.values()) for row in matching(transaction, table, *conditions, only=columns)]


def page(
    transaction: Transaction,
    table: Table,
    query: PageQuery,
    read: Callable[[RowMapping], T],
    *only: ColumnElement[bool],
) -> Page[T]:
    """Newest first."""
    statement = (
        sa.select(table).where(table.c.campaign_id == transaction.campaign_id, *only).order_by(table.c.position.desc())
    )
    if query.cursor is not None:
        statement = statement.where(table.c.position < query.cursor)
    if query.external_id is not None:
        statement = statement.where(table.c.external_id == query.external_id)
    found = transaction.connection.execute(statement.limit(query.limit + 1)).mappings().all()
    return paged(found, query.limit, read, "position")


def paged(found: Sequence[RowMapping], limit: int, read: Callable[[RowMapping], T], cursor: str) -> Page[T]:
    """`found` has one row more than `limit` if there is another page."""
    return Page([read(row) for row in found[:limit]], str(found[limit - 1][cursor]) if len(found) > limit else None)


def next_position(connection: Connection, table: Table, campaign_id: str, most: int) -> int:
    query = sa.select(sa.func.count(), sa.func.max(table.c.position)).where(table.c.campaign_id == campaign_id)
    held, last = connection.execute(query).one()
    if held >= most:
        raise NotNow("limit_reached", f"A campaign holds at most {most} {table.name}. Delete one first.")
    return int(last or 0) + 1


def add(transaction: Transaction, table: Table, record: Record, columns: Mapping[str, object]) -> None:
    _claim_external_id(transaction, table, record)
    position = next_position(transaction.connection, table, transaction.campaign_id, limits.RECORDS)
    transaction.connection.execute(
        sa.insert(table), {**columns, "campaign_id": transaction.campaign_id, "position": position}
    )


def change(transaction: Transaction, table: Table, record: Record, columns: Mapping[str, object]) -> None:
    _claim_external_id(transaction, table, record)
    transaction.connection.execute(sa.update(table).where(table.c.id == record.id).values(**columns))


def remove(transaction: Transaction, table: Table, record_id: str) -> None:
    find(transaction, table, record_id, "id")
    transaction.connection.execute(sa.delete(table).where(table.c.id == record_id))


def _kind_of(table: Table) -> str:
    return table.name.removesuffix("s")


@cache
def _by_id(table: Table, *columns: str) -> Executable:
    wanted = [table.c[name] for name in columns] or table.c
    return sa.select(*wanted).where(
        table.c.id == sa.bindparam("id"), table.c.campaign_id == sa.bindparam("campaign_id")
    )


def _claim_external_id(transaction: Transaction, table: Table, record: Record) -> None:
    if record.external_id is None:
        return
    for holder in matching(transaction, table, table.c.external_id == record.external_id, table.c.id != record.id):
        detail = f"Another {_kind_of(table)} in this campaign has that external_id."
        raise NotNow("external_id_taken", detail, existing_id=holder["id"], errors={"external_id": [detail]})
