"""Campaigns that nobody can see, because they are being imported or deleted.

Either can take many seconds, and SQLite has one writer at a time. So the work is done in short transactions, under a
claim that each of them renews. If its process dies, the claim runs out, and what is left is cleared away.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, tuple_, update

from handhold.play.documents import as_fields
from handhold.play.records import CampaignRecord, new_id, now
from handhold.store import faults
from handhold.store.database import Database
from handhold.store.tables import campaigns, climbs, events, repeats, tokens

LASTS = timedelta(seconds=10)
BATCH = 100


@dataclass(frozen=True, slots=True)
class Claim:
    campaign_id: str
    key: str


class Lost(Exception):
    """Another request has taken the claim over."""


def add(connection: Connection, record: CampaignRecord) -> Claim:
    connection.execute(insert(campaigns), as_fields(record) | {"log_bytes": 0})
    [claim] = take(connection, campaigns.c.id == record.id)
    return claim


def take(connection: Connection, *which: ColumnElement[bool]) -> list[Claim]:
    """From now on these campaigns are out of sight, and any earlier claim on them is lost."""
    key = new_id()
    taken = update(campaigns).where(*which).values(claim=key, claimed_until=now() + LASTS)
    ids = connection.scalars(taken.values(changes=campaigns.c.changes + 1).returning(campaigns.c.id)).all()
    connection.execute(delete(tokens).where(tokens.c.campaign_id.in_(ids)))
    return [Claim(campaign_id, key) for campaign_id in ids]


def renew(connection: Connection, claim: Claim) -> None:
    own = update(campaigns).where(campaigns.c.id == claim.campaign_id, campaigns.c.claim == claim.key)
    if not connection.execute(own.values(claimed_until=now() + LASTS)).rowcount:
        raise Lost


@contextmanager
def step(database: Database, claim: Claim) -> Iterator[Connection]:
    """One short transaction. A pause as long follows it, since another process has to find SQLite free by trying."""
    with database.writing() as connection:
        began = time.monotonic()
        renew(connection, claim)
        yield connection
    if database.file:
        time.sleep(time.monotonic() - began)


def clear_away(database: Database, *claims: Claim) -> None:
    """Delete these campaigns, and any whose claim has run out. A fault only leaves the rest for another time."""
    with suppress(*faults.ERRORS):
        with database.writing() as connection:
            for claim in claims:
                with suppress(Lost):
                    renew(connection, claim)
            abandoned = take(connection, campaigns.c.claimed_until < now())
        for claim in (*claims, *abandoned):
            clear(database, claim)


def clear_after_a_crash(database: Database) -> None:
    """For a server that is starting. Only waiting tells whether a claim is another process's, or a dead one's."""
    with database.reading() as connection:
        until = connection.scalar(select(func.max(campaigns.c.claimed_until)))
    if until:
        time.sleep(min(max(until - now(), timedelta()), LASTS).total_seconds())
        clear_away(database)


def clear(database: Database, claim: Claim) -> None:
    own = claim.campaign_id
    bulky = {
        events: events.c.climb_id.in_(select(climbs.c.id).where(climbs.c.campaign_id == own)),
        repeats: repeats.c.campaign_id == own,
    }
    batches = [
        delete(table).where(tuple_(*table.primary_key).in_(select(*table.primary_key).where(which).limit(BATCH)))
        for table, which in bulky.items()
    ]
    with suppress(Lost):
        while True:
            with step(database, claim) as connection:
                if all(connection.execute(batch).rowcount < BATCH for batch in batches):
                    connection.execute(delete(campaigns).where(campaigns.c.id == own))
                    return
