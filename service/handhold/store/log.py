"""A climb's events."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial

import msgspec
from sqlalchemy import RowMapping, bindparam, func, insert, select, update

from handhold.play.caller import Caller
from handhold.play.records import ClimbRecord, Event
from handhold.rules.climb.undo import Before
from handhold.store import access, codec, rows
from handhold.store.access import Transaction
from handhold.store.database import Database
from handhold.store.tables import campaigns, climbs, events

SHOWN_COLUMNS = [column for column in events.c if column.name != "before"]

_PLAIN_COLUMNS = [each.name for each in fields(Event) if each.name not in ("result", "before")]
# More than an event takes in an export, beside its result, its undo and the texts that it was sent with.
_OTHER_BYTES = 300
_BATCH = 100

_SAVE = (
    update(climbs)
    .where(climbs.c.id == bindparam("climb"))
    .values({name: bindparam(f"new_{name}") for name in ("play", "status", "version", "undoable")})
    .values(log_bytes=climbs.c.log_bytes + bindparam("more_bytes"), leased_until=None)
)
_COUNT = access.LOCK.values(
    feed_position=campaigns.c.feed_position + bindparam("more_events"),
    log_bytes=campaigns.c.log_bytes + bindparam("more_bytes"),
)
_GIVEN = [column for column in events.c if column.name != "feed_position"]
_VALUES = [bindparam(f"event_{column.name}", type_=column.type) for column in _GIVEN]
_ADD = partial(insert(events).returning(events.c.feed_position).from_select, [*_GIVEN, events.c.feed_position])
# The last of these gives the latest event's place in the feed. PostgreSQL can make all three in one round trip.
_WRITES = {
    "sqlite": (_COUNT, _SAVE, _ADD(select(*_VALUES, campaigns.c.feed_position).where(access.OWN))),
    "postgresql": (_ADD(select(*_VALUES, _COUNT.returning(campaigns.c.feed_position).cte())).add_cte(_SAVE.cte()),),
}
_PAGE = (
    select(*SHOWN_COLUMNS)
    .where(events.c.climb_id == bindparam("climb"), events.c.version > bindparam("after"))
    .order_by(events.c.version)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True, kw_only=True)
class EventsQuery:
    limit: int = rows.DEFAULT_PAGE
    cursor: int = 0
    after: int = 0


@contextmanager
def appending(
    database: Database, caller: Caller, record: ClimbRecord, played: list[Event], *, has_more: bool
) -> Iterator[Transaction]:
    """Add events, and save the climb that they left, which ends its lease. `has_more` keeps the transaction open."""
    new_rows, sizes = zip(*map(columns, played), strict=True)
    *earlier, latest = (row | {"campaign_id": caller.campaign_id} for row in new_rows)
    values = {
        "campaign": caller.campaign_id,
        "climb": record.id,
        "more_events": len(played),
        "more_bytes": sum(sizes),
        "new_play": msgspec.Raw(codec.encode(record.climb)),
        "new_status": record.climb.status,
        "new_version": record.version,
        "new_undoable": record.undoable,
        **{f"event_{name}": value for name, value in latest.items()},
    }
    statements, undoes = _WRITES[database.kind], played[-1].undoes
    with database.writing(is_one_statement=len(statements) == 1 and not (earlier or undoes or has_more)) as connection:
        *_, added = (connection.execute(statement, values) for statement in statements)
        if (last := added.scalar()) is None:
            raise access.Unauthorized
        if placed := [row | {"feed_position": place} for place, row in enumerate(earlier, last - len(earlier))]:
            connection.execute(insert(events), placed)
        if undoes:
            undone = (events.c.climb_id == record.id, events.c.version >= undoes, events.c.before.is_not(None))
            connection.execute(update(events).where(*undone).values(before=None))
        yield Transaction(connection, caller)


def columns(event: Event) -> tuple[dict[str, object], int]:
    """An event's row, and the bytes that it counts for against the campaign's limit."""
    result, before = codec.encode(event.result), codec.encode(event.before) if event.before else b""
    row = {name: getattr(event, name) for name in _PLAIN_COLUMNS}
    row |= {"result": msgspec.Raw(result), "before": msgspec.Raw(before) if before else None}
    texts = msgspec.json.encode([event.reason, event.seed, event.actor, event.digest])
    return row, _OTHER_BYTES + len(result) + len(before) + len(texts)


def page(transaction: Transaction, climb_id: str, query: EventsQuery) -> rows.Page[Event]:
    """Oldest first. It does not check that the caller may see the climb."""
    wanted = {"climb": climb_id, "after": max(query.after, query.cursor), "limit": query.limit + 1}
    return rows.paged(transaction.connection.execute(_PAGE, wanted).mappings().all(), query.limit, event_of, "version")


def length(transaction: Transaction, record: ClimbRecord) -> int:
    return transaction.connection.execute(select(func.count()).where(events.c.climb_id == record.id)).scalar_one()


def whole(transaction: Transaction, record: ClimbRecord) -> Iterator[Event]:
    """Oldest first, and a batch at a time, so that a long log takes little memory."""
    query = select(events).where(events.c.climb_id == record.id).order_by(events.c.version).limit(_BATCH)
    after = 0
    while batch := transaction.connection.execute(query.where(events.c.version > after)).mappings().all():
        yield from (event_of(row, codec.decode_before(row["before"], record.climb.system)) for row in batch)
        after = batch[-1]["version"]


def undoable(database: Database, record: ClimbRecord) -> Iterator[Event]:
    """The actions that have not been undone, newest first. No connection is held between batches."""
    query = select(events).where(events.c.climb_id == record.id, events.c.before.is_not(None))
    query = query.order_by(events.c.version.desc())
    # Most undos look at two events, so the first batch is small.
    latest, size = record.undoable or 0, 2
    while latest:
        with database.reading() as connection:
            batch = connection.execute(query.where(events.c.version <= latest).limit(size)).mappings().all()
        yield from (event_of(row, codec.decode_before(row["before"], record.climb.system)) for row in batch)
        latest, size = batch[-1]["version"] - 1 if len(batch) == size else 0, _BATCH


def event_of(row: RowMapping, before: Before | None = None) -> Event:
    result = codec.upgraded(row["result"], "result")
    return Event(result=result, before=before, **{name: row[name] for name in _PLAIN_COLUMNS})
