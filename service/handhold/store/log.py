"""A climb's events."""

from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import bindparam, func, insert, select, update

from handhold.rules.climb.party import AnyClimb
from handhold.schemas.documents import Document, rendered
from handhold.schemas.records import DEFAULT_PAGE
from handhold.store import rows
from handhold.store.tables import campaigns, climbs, events, written
from handhold.store.visit import Visit

# More than an event's other columns take in an export.
_OTHER_BYTES = 300

_COUNT = (
    update(campaigns)
    .where(campaigns.c.id == bindparam("campaign"))
    .values(log_bytes=campaigns.c.log_bytes + bindparam("more_bytes"))
)
_SAVE = (
    update(climbs)
    .where(climbs.c.id == bindparam("climb"))
    .values({name: bindparam(f"new_{name}") for name in ("play", "status", "version", "undoable", "log_bytes")})
)
_ADD = insert(events).values({column: bindparam(f"event_{column.name}", type_=column.type) for column in events.c})
# A round trip to PostgreSQL costs more than the rules do, and it can make all three writes in one.
_WRITES = {"sqlite": (_ADD, _SAVE, _COUNT), "postgresql": (_ADD.add_cte(_SAVE.cte("saved"), _COUNT.cte("counted")),)}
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


def append(visit: Visit, row: rows.Row, climb: AnyClimb, undoable: int | None, event: Document) -> None:
    """Add an event, and save the climb that it left."""
    event, size = encoded(event)
    values = {
        "campaign": visit.campaign_id,
        "more_bytes": size,
        "climb": row.id,
        "new_play": climb,
        "new_status": climb.status,
        "new_version": event["version"],
        "new_undoable": undoable,
        "new_log_bytes": row.log_bytes + size,
        **{f"event_{name}": value for name, value in event.items()},
    }
    for statement in _WRITES[visit.database.kind]:
        visit.connection.execute(statement, values)


def release(visit: Visit, log_bytes: int) -> None:
    """Give a deleted climb's bytes back to its campaign."""
    visit.connection.execute(_COUNT, {"campaign": visit.campaign_id, "more_bytes": -log_bytes})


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
