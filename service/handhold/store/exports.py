"""Writing a campaign out as one file, a row at a time, so that a large one takes little memory."""

from collections.abc import Iterable
from itertools import starmap
from typing import IO

import msgspec

from handhold.play.caller import Caller
from handhold.play.documents import Document, show, value_document
from handhold.play.records import Character, ClimbRecord, Event
from handhold.play.sheet_import import LastRead
from handhold.play.views import show_event, show_record
from handhold.store import campaigns, climbs, codec, log, records, sheets
from handhold.store.access import Transaction
from handhold.store.database import Database

FORMAT_NAME = "handhold-campaign"


def export(database: Database, caller: Caller, file: IO[bytes]) -> None:
    with database.snapshot() as connection:
        transaction, own = Transaction(connection, caller), campaigns.find(connection, caller.campaign_id)
        heading = {"format": FORMAT_NAME, "format_version": codec.FORMAT, "campaign": show(own)}
        file.write(msgspec.json.encode(heading).removesuffix(b"}"))
        _write_list(file, "characters", starmap(_character, sheets.matching(transaction)))
        _write_list(file, "obstacles", map(show_record, records.obstacles.matching(transaction)))
        stored = climbs.oldest_first(transaction)
        _write_list(file, "climbs", (_climb(record, log.length(transaction, record)) for record in stored))
        _write_list(
            file, "events", (_event(each, caller) for record in stored for each in log.whole(transaction, record))
        )
        file.write(b"}\n")


def _write_list(file: IO[bytes], name: str, items: Iterable[Document]) -> None:
    file.write(f',\n"{name}":['.encode())
    for place, item in enumerate(items):
        file.write((b",\n" if place else b"\n") + msgspec.json.encode(item))
    file.write(b"]")


def _character(record: Character, last: LastRead) -> Document:
    return show_record(record) | {"sheet_tgs": value_document(last.tgs), "sheet_cp": value_document(last.cp)}


def _climb(record: ClimbRecord, event_count: int) -> Document:
    return show(record) | {"system": record.climb.system, "play": record.climb, "event_count": event_count}


def _event(event: Event, caller: Caller) -> Document:
    return {"climb_id": event.climb_id, **show_event(event, caller), "before": event.before}
