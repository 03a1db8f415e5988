"""What characters, obstacles and climbs share. Every query here is confined to the visitor's campaign."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, delete, func, insert, select, update
from sqlalchemy import Row as SqlRow

from handhold import limits
from handhold.rules.refusals import Absent, NotNow
from handhold.schemas.documents import Document
from handhold.schemas.records import DEFAULT_PAGE
from handhold.store.tables import new_id, now, written
from handhold.store.visit import Visit

Row = SqlRow[Any]


def kind_of(table: Table) -> str:
    return table.name.removesuffix("s")


@cache
def by_id(table: Table, *columns: str) -> Select[Any]:
    wanted = [table.c[name] for name in columns] or table.c
    return select(*wanted).where(table.c.id == bindparam("id"), table.c.campaign_id == bindparam("campaign_id"))


def find(visit: Visit, table: Table, record_id: str, *columns: str) -> Row:
    row = None
    # PostgreSQL refuses even to look for a NUL.
    if record_id.isprintable():
        wanted = {"id": record_id, "campaign_id": visit.campaign_id}
        row = visit.connection.execute(by_id(table, *columns), wanted).first()
    if row is None:
        raise absent(table)
    return row


def absent(table: Table) -> Absent:
    return Absent("not_found", f"This campaign has no {kind_of(table)} with that id.")


def find_external(visit: Visit, table: Table, external_id: str | None) -> Row | None:
    if external_id is None:
        return None
    query = select(table).where(table.c.campaign_id == visit.campaign_id, table.c.external_id == external_id)
    return visit.connection.execute(query).first()


def next_position(connection: Connection, table: Table, campaign_id: str, most: int) -> int:
    query = select(func.count(), func.max(table.c.position)).where(table.c.campaign_id == campaign_id)
    held, last = connection.execute(query).one()
    if held >= most:
        raise NotNow("limit_reached", f"A campaign holds at most {most} {table.name}. Delete one first.")
    return int(last or 0) + 1


def add(visit: Visit, table: Table, **values: Any) -> Row:
    _claim_external_id(visit, table, values.get("external_id"))
    position = next_position(visit.connection, table, visit.campaign_id, limits.RECORDS)
    values |= {
        "id": new_id(),
        "campaign_id": visit.campaign_id,
        "position": position,
        "version": 0,
        "created_at": now(),
    }
    return visit.connection.execute(insert(table).values(values).returning(table)).one()


def change(visit: Visit, table: Table, row: Row, values: Mapping[str, Any]) -> Row:
    _claim_external_id(visit, table, values.get("external_id"), row.id)
    statement = update(table).where(table.c.id == row.id).values(**values, version=row.version + 1)
    return visit.connection.execute(statement.returning(table)).one()


def remove(visit: Visit, table: Table, record_id: str) -> Row:
    row = find(visit, table, record_id)
    visit.connection.execute(delete(table).where(table.c.id == row.id))
    return row


def guard(row: Row, order: Mapping[str, Any]) -> None:
    expected = order.get("expected_version")
    if expected is not None and expected != row.version:
        detail = f"This has changed: it is at version {row.version}, not {expected}. Read it again."
        raise NotNow("stale_version", detail, current_version=row.version)


def page(
    visit: Visit, table: Table, query: Mapping[str, Any], show: Callable[[Row], Document], *only: ColumnElement[bool]
) -> Document:
    """Newest first."""
    statement = select(table).where(table.c.campaign_id == visit.campaign_id, *only).order_by(table.c.position.desc())
    if "cursor" in query:
        statement = statement.where(table.c.position < query["cursor"])
    for name in ("external_id", "status"):
        if name in query:
            statement = statement.where(table.c[name] == query[name])
    limit = query.get("limit", DEFAULT_PAGE)
    return paged(visit.connection.execute(statement.limit(limit + 1)).all(), limit, show, "position")


def paged(found: Sequence[Row], limit: int, show: Callable[[Row], Document], cursor: str) -> Document:
    """`found` has one row too many if there is another page."""
    last = str(getattr(found[limit - 1], cursor)) if len(found) > limit else None
    return {"items": [show(row) for row in found[:limit]], "next": last}


def heading(row: Row) -> Document:
    return {
        "id": row.id,
        "name": row.name,
        "external_id": row.external_id,
        "version": row.version,
        "created_at": written(row.created_at),
    }


def _claim_external_id(visit: Visit, table: Table, external_id: str | None, own_id: str | None = None) -> None:
    holder = find_external(visit, table, external_id)
    if holder is not None and holder.id != own_id:
        detail = f"Another {kind_of(table)} in this campaign has that external_id."
        raise NotNow("external_id_taken", detail, existing_id=holder.id, errors={"external_id": [detail]})
