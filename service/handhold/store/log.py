"""A climb's events."""

from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import bindparam, func, insert, select, update

from handhold.schemas.documents import Document, rendered
from handhold.schemas.records import DEFAULT_PAGE
from handhold.store import rows
from handhold.store.tables import events, written
from handhold.store.visit import Visit

# More than an event's other columns take in an export.
_OTHER_BYTES = 300

APPEND = insert(events)
_PAGE = (
    select(*(column for column in events.c if column.name != "before"))
    .where(events.c.climb_id == bindparam("climb"), events.c.version > bindparam("after"))
    .order_by(events.c.version)
    .limit(bindparam("limit"))
)


def encoded(event: Mapping[str, Any]) -> tuple[Document, int]:
    """An event ready to insert, and the bytes that it counts for against the campaign's limit."""
    parts = {name: msgspec.json.encode(event[name]) for name in ("result", "before", "reason", "seed")}
    row = {**event, "result": msgspec.Raw(parts["result"]), "before": event["before"] and msgspec.Raw(parts["before"])}
    return row, _OTHER_BYTES + sum(map(len, parts.values()))


def take_back(visit: Visit, climb_id: str, version: int) -> tuple[rows.Row, int | None]:
    """Mark an action as undone. Gives its event, and the version of the latest action still standing."""
    of_climb = events.c.climb_id == climb_id
    event = visit.connection.execute(select(events).where(of_climb, events.c.version == version)).one()
    visit.connection.execute(update(events).where(of_climb, events.c.version == version).values(before=None))
    standing = select(func.max(events.c.version)).where(
        of_climb, events.c.version < version, events.c.before.is_not(None)
    )
    return event, visit.connection.scalar(standing)


def page(visit: Visit, climb_id: str, query: Mapping[str, Any]) -> Document:
    """Oldest first. The caller has made sure that the visitor may see the climb."""

    def show_rendered(row: rows.Row) -> Document:
        return {**show(row, secrets=visit.is_gm), "result": rendered(row.result, query.get("render"))}

    limit, after = query.get("limit", DEFAULT_PAGE), max(query.get("after", 0), query.get("cursor", 0))
    found = visit.connection.execute(_PAGE, {"climb": climb_id, "after": after, "limit": limit + 1}).all()
    return rows.paged(found, limit, show_rendered, "version")


def show(row: rows.Row, *, secrets: bool) -> Document:
    names = ("version", "action", "character_id", "role", "result", "undoes", *(("reason", "seed") if secrets else ()))
    return {**{name: getattr(row, name) for name in names}, "at": written(row.at)}
