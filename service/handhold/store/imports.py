"""Bringing a checked export into the database, out of sight and a little at a time."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import Raw
from sqlalchemy import ColumnElement, Connection, Table, bindparam, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from handhold import limits
from handhold.play.records import CampaignRecord, Character, ClimbRecord, Event, ObstacleRecord
from handhold.play.sheet_import import LastRead
from handhold.rules.refusals import NotNow
from handhold.store import campaigns, claims, climbs, log, records, sheets, tables
from handhold.store.database import Database

Row = dict[str, object]

_TAKEN = "This service already holds that campaign, or records from it. Import it with ?as=copy, or delete it first."
_LOST = "Another import of this campaign began, or this one stalled, so nothing of this one was kept."
_COUNT = update(tables.climbs).where(tables.climbs.c.id == bindparam("climb")).values(log_bytes=bindparam("size"))


@dataclass(frozen=True, slots=True)
class WholeCampaign:
    campaign: CampaignRecord
    characters: list[tuple[Character, LastRead]]
    obstacles: list[ObstacleRecord]
    climbs: list[ClimbRecord]
    events: Iterable[Event]
    file_digest: str


@contextmanager
def adding(database: Database, whole: WholeCampaign, most_campaigns: int) -> Iterator[Connection]:
    """Stores everything, and then gives the transaction that brings the campaign into sight."""
    sections = {
        tables.characters: [
            records.characters.columns(record) | sheets.columns(last) for record, last in whole.characters
        ],
        tables.obstacles: [records.obstacles.columns(record) for record in whole.obstacles],
        tables.climbs: [climbs.columns(record) | {"log_bytes": 0} for record in whole.climbs],
    }
    own: list[claims.Claim] = []
    try:
        own = [claim := _begin(database, whole, sections, most_campaigns)]
        for table, rows in sections.items():
            placed = ({**row, "campaign_id": claim.campaign_id, "position": n} for n, row in enumerate(rows, 1))
            _insert(database, claim, table, placed)
        sizes = Counter[str]()
        _insert(database, claim, tables.events, _event_rows(whole.events, sizes))
        with database.writing_alone() as connection:
            _finish(connection, claim, sizes, whole.file_digest, most_campaigns)
            yield connection
        own = []
    except IntegrityError:
        raise NotNow("id_taken", _TAKEN) from None
    except claims.Lost:
        raise NotNow("id_taken", _LOST) from None
    finally:
        claims.clear_away(database, *own)


def _begin(database: Database, whole: WholeCampaign, sections: dict[Table, list[Row]], most: int) -> claims.Claim:
    """Ids that are out of sight are not taken: whatever holds them is cleared away first.

    So is an earlier import of the same file whose tokens have never been used, since its reply may have been lost.
    """
    holds, is_unused = _holds(whole.campaign, sections), tables.campaigns.c.unused_import == whole.file_digest
    with database.writing_alone() as connection:
        in_the_way = claims.take(connection, holds, or_(~tables.IN_SIGHT, is_unused))
        if connection.execute(select(tables.campaigns.c.id).where(holds, tables.IN_SIGHT)).first():
            raise NotNow("id_taken", _TAKEN)
        campaigns.check_room(connection, most)
    for claim in in_the_way:
        claims.clear(database, claim)
    with database.writing() as connection:
        return claims.add(connection, whole.campaign)


def _holds(record: CampaignRecord, sections: dict[Table, list[Row]]) -> ColumnElement[bool]:
    holders = (
        select(table.c.campaign_id).where(table.c.id.in_([row["id"] for row in rows]))
        for table, rows in sections.items()
    )
    return or_(tables.campaigns.c.id == record.id, *map(tables.campaigns.c.id.in_, holders))


def _event_rows(events: Iterable[Event], sizes: Counter[str]) -> Iterator[Row]:
    for event in events:
        row, size = log.columns(event)
        sizes[event.climb_id] += size
        yield row


def _insert(database: Database, claim: claims.Claim, table: Table, rows: Iterator[Row]) -> None:
    while batch := _batch(rows):
        with claims.step(database, claim) as connection:
            connection.execute(insert(table), batch)


def _batch(rows: Iterator[Row]) -> list[Row]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(len(value) for value in row.values() if isinstance(value, Raw))
        if len(batch) == claims.BATCH or size > limits.MB:
            break
    return batch


def _finish(connection: Connection, claim: claims.Claim, sizes: Counter[str], file_digest: str, most: int) -> None:
    claims.renew(connection, claim)
    campaigns.check_room(connection, most)
    if sizes:
        connection.execute(_COUNT, [{"climb": climb_id, "size": size} for climb_id, size in sizes.items()])
    own = update(tables.campaigns).where(tables.campaigns.c.id == claim.campaign_id)
    in_sight = own.values(claim=None, claimed_until=None, unused_import=file_digest)
    connection.execute(in_sight.values(log_bytes=sizes.total(), feed_id=secrets.token_hex(4)))
