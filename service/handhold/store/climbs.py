"""A campaign's climbs."""

from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Raw
from sqlalchemy import ColumnElement, RowMapping, update

from handhold.play.records import CampaignRecord, ClimbRecord
from handhold.store import claims, codec, rows
from handhold.store.access import Transaction
from handhold.store.tables import campaigns, climbs

ClimbStatus = Literal["active", "ended"]

_PLAIN_COLUMNS = (*rows.HEADING, "obstacle_id", "hidden", "undoable", "channel", "started_by")


@dataclass(frozen=True, kw_only=True)
class ClimbsQuery(rows.PageQuery):
    status: ClimbStatus | None = None
    channel: str | None = None


def find(transaction: Transaction, climb_id: str) -> ClimbRecord:
    return record_of(_visible_row(transaction, climb_id))


def version(transaction: Transaction, climb_id: str) -> int:
    """Cheaper than `find`, for telling whether a climb has changed."""
    return int(_visible_row(transaction, climb_id, "version", "hidden")["version"])


def page(transaction: Transaction, query: ClimbsQuery) -> rows.Page[ClimbRecord]:
    only = _visible(transaction)
    if query.status is not None:
        only.append(climbs.c.status == query.status)
    if query.channel is not None:
        only.append(climbs.c.channel == query.channel)
    return rows.page(transaction, climbs, query, record_of, *only)


def versions(transaction: Transaction) -> object:
    return rows.versions(transaction, climbs, *_visible(transaction))


def oldest_first(transaction: Transaction) -> list[ClimbRecord]:
    return [record_of(row) for row in rows.matching(transaction, climbs)]


def add(transaction: Transaction, record: ClimbRecord) -> None:
    rows.add(transaction, climbs, record, columns(record) | {"log_bytes": 0})


def save(transaction: Transaction, edited: ClimbRecord) -> ClimbRecord:
    """For a change that is no action, and so has no event."""
    record = replace(edited, version=edited.version + 1)
    rows.change(transaction, climbs, record, columns(record))
    return record


def remove(transaction: Transaction, climb_id: str) -> None:
    """Its log may be long, so it is moved to a campaign that nobody can see, and cleared away after the commit."""
    left = campaigns.c.log_bytes - rows.find(transaction, climbs, climb_id, "log_bytes")["log_bytes"]
    transaction.connection.execute(
        update(campaigns).where(campaigns.c.id == transaction.campaign_id).values(log_bytes=left)
    )
    claim = claims.add(transaction.connection, CampaignRecord(name="A deleted climb"))
    transaction.connection.execute(update(climbs).where(climbs.c.id == climb_id).values(campaign_id=claim.campaign_id))
    transaction.discarded.append(claim)


def columns(record: ClimbRecord) -> dict[str, object]:
    climb = record.climb
    plain = {name: getattr(record, name) for name in _PLAIN_COLUMNS}
    return plain | {"system": climb.system, "status": climb.status, "play": Raw(codec.encode(climb))}


def _visible(transaction: Transaction) -> list[ColumnElement[bool]]:
    return [] if transaction.caller.is_gm else [~climbs.c.hidden]


def _visible_row(transaction: Transaction, climb_id: str, *columns: str) -> RowMapping:
    """To players, a hidden climb is not there."""
    row = rows.find(transaction, climbs, climb_id, *columns)
    if row["hidden"] and not transaction.caller.is_gm:
        raise rows.absent(climbs)
    return row


def record_of(row: RowMapping) -> ClimbRecord:
    climb = codec.climb_of(codec.upgraded(row["play"], "climb"), row["system"])
    return ClimbRecord(climb=climb, **{name: row[name] for name in _PLAIN_COLUMNS})
