"""Writing a campaign out as one file, a row at a time, so that a large one takes little memory."""

from collections.abc import Iterable, Iterator
from typing import IO

import msgspec
from sqlalchemy import Table, func, select

from handhold.schemas.documents import Document
from handhold.schemas.exports import FORMAT, FORMAT_VERSION
from handhold.store import campaigns, log, records, rows
from handhold.store.tables import characters, climbs, events, obstacles
from handhold.store.visit import Visit

_BATCH = 500


def export(visit: Visit, file: IO[bytes]) -> None:
    with visit.database.snapshot(visit.connection):
        campaign = campaigns.read(visit.connection, visit.campaign_id)
        heading = {"format": FORMAT, "format_version": FORMAT_VERSION, "campaign": campaign}
        file.write(msgspec.json.encode(heading).removesuffix(b"}"))
        for table in (characters, obstacles):
            _write_list(file, table.name, map(records.show, _oldest_first(visit, table)))
        stored = _oldest_first(visit, climbs)
        _write_list(file, "climbs", (_climb(visit, row) for row in stored))
        _write_list(file, "events", (event for row in stored for event in _events(visit, row.id)))
        file.write(b"}\n")


def _write_list(file: IO[bytes], name: str, items: Iterable[Document]) -> None:
    file.write(f',\n"{name}":['.encode())
    for place, item in enumerate(items):
        file.write((b",\n" if place else b"\n") + msgspec.json.encode(item))
    file.write(b"]")


def _oldest_first(visit: Visit, table: Table) -> list[rows.Row]:
    query = select(table).where(table.c.campaign_id == visit.campaign_id).order_by(table.c.position)
    return list(visit.connection.execute(query))


def _climb(visit: Visit, row: rows.Row) -> Document:
    event_count = visit.connection.scalar(select(func.count()).where(events.c.climb_id == row.id))
    kept = {name: getattr(row, name) for name in ("system", "hidden", "obstacle_id", "play")}
    return {**rows.heading(row), **kept, "event_count": event_count}


def _events(visit: Visit, climb_id: str) -> Iterator[Document]:
    query = select(events).where(events.c.climb_id == climb_id).order_by(events.c.version).limit(_BATCH)
    after = 0
    while batch := visit.connection.execute(query.where(events.c.version > after)).all():
        for row in batch:
            yield {"climb_id": climb_id, **log.show(row, secrets=True), "before": row.before}
        after = batch[-1].version
