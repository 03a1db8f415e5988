"""Bringing a checked export into the database, all or nothing."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Table, insert, select

from handhold.rules.refusals import NotNow
from handhold.schemas.documents import Document
from handhold.store import campaigns, log, tables
from handhold.store.database import Database
from handhold.store.export_file import ExportFile

_BATCH = 200


def import_campaign(database: Database, file: ExportFile, most_campaigns: int) -> Document:
    campaign_id = file.campaign["id"]
    sections = {tables.characters: file.characters, tables.obstacles: file.obstacles, tables.climbs: file.climbs}
    with database.writing_alone() as connection:
        for table, records in {tables.campaigns: [file.campaign], **sections}.items():
            _claim_ids(connection, table, [record["id"] for record in records])
        log_bytes = sum(climb["log_bytes"] for climb in file.climbs)
        opened = campaigns.open_campaign(connection, {**file.campaign, "log_bytes": log_bytes}, most_campaigns)
        for table, records in sections.items():
            placed = ({**record, "campaign_id": campaign_id, "position": n} for n, record in enumerate(records, 1))
            _insert(connection, table, placed)
        _insert(connection, tables.events, (log.encoded(event)[0] for event in file.events()))
    return opened


def _claim_ids(connection: Connection, table: Table, ids: list[str]) -> None:
    if connection.execute(select(table.c.id).where(table.c.id.in_(ids)).limit(1)).first():
        detail = "This service already holds that campaign, or records from it. Delete it before importing it again."
        raise NotNow("id_taken", detail)


def _insert(connection: Connection, table: Table, records: Iterator[dict[str, Any]]) -> None:
    while batch := list(islice(records, _BATCH)):
        connection.execute(insert(table), batch)
