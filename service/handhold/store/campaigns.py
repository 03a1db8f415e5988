"""Campaigns: adding, editing and deleting them."""

import secrets
from dataclasses import fields, replace

from sqlalchemy import Connection, func, insert, select, update

from handhold.play.documents import as_fields
from handhold.play.records import CampaignRecord
from handhold.rules.refusals import Absent, NotNow
from handhold.store import claims
from handhold.store.tables import IN_SIGHT, campaigns

_RECORDS = select(*(campaigns.c[field.name] for field in fields(CampaignRecord))).where(IN_SIGHT)


def add(connection: Connection, record: CampaignRecord, most: int) -> None:
    """Call within `Database.writing_alone`."""
    check_room(connection, most)
    connection.execute(insert(campaigns), as_fields(record) | {"log_bytes": 0, "feed_id": secrets.token_hex(4)})


def check_room(connection: Connection, most: int) -> None:
    if connection.execute(select(func.count()).where(IN_SIGHT)).scalar_one() >= most:
        detail = f"This service holds at most {most:,} campaigns. Its host can raise HANDHOLD_MAX_CAMPAIGNS."
        raise NotNow("limit_reached", detail)


def find(connection: Connection, campaign_id: str) -> CampaignRecord:
    row = connection.execute(_RECORDS.where(campaigns.c.id == campaign_id)).mappings().first()
    if row is None:
        raise Absent("not_found", "There is no campaign with that id.")
    return CampaignRecord(**row)


def oldest_first(connection: Connection) -> list[CampaignRecord]:
    return [CampaignRecord(**row) for row in connection.execute(_RECORDS.order_by(campaigns.c.created_at)).mappings()]


def save(connection: Connection, edited: CampaignRecord) -> CampaignRecord:
    record = replace(edited, version=edited.version + 1)
    connection.execute(update(campaigns).where(campaigns.c.id == record.id).values(as_fields(record)))
    return record


def remove(connection: Connection, campaign_id: str) -> list[claims.Claim]:
    """It is gone at once. Its rows are for `claims.clear_away`, after the commit."""
    return claims.take(connection, campaigns.c.id == find(connection, campaign_id).id)
