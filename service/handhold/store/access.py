"""From a token to its caller, and from a caller to a transaction on their campaign."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection, and_, bindparam, select, update

from handhold.play.caller import Caller
from handhold.rules.refusals import Refusal
from handhold.store import claims, faults
from handhold.store.database import Database
from handhold.store.tables import IN_SIGHT, campaigns, tokens

_CALLER = (
    select(
        tokens.c.id.label("token_id"),
        tokens.c.campaign_id,
        tokens.c.role,
        tokens.c.name.label("token_name"),
        tokens.c.character_ids,
        campaigns.c.changes,
        campaigns.c.players_roll_dice,
        campaigns.c.log_bytes,
        campaigns.c.unused_import,
    )
    .join_from(tokens, campaigns)
    .where(tokens.c.digest == bindparam("digest"))
)
OWN = and_(campaigns.c.id == bindparam("campaign"), IN_SIGHT)
# Counting the change is also what locks the campaign's row.
LOCK = update(campaigns).where(OWN).values(changes=campaigns.c.changes + 1)


class Unauthorized(Refusal):
    """There is no token, or not one that this service knows."""

    def __init__(self, detail: str = "That token is not known here. It may have been revoked.") -> None:
        super().__init__("unauthorized", detail)


@dataclass(frozen=True, slots=True)
class Transaction:
    """One transaction on the campaign of one caller."""

    connection: Connection
    caller: Caller
    discarded: list[claims.Claim] = field(default_factory=list)  # to be cleared away after the commit

    @property
    def campaign_id(self) -> str:
        return self.caller.campaign_id


def digest(secret: str) -> str:
    """A token is 256 random bits, so a fast hash with no salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


def identify(database: Database, token: str) -> Caller:
    row = database.first_row(_CALLER, digest=digest(token))
    if row is None:
        raise Unauthorized
    known = dict(row)
    if known.pop("unused_import"):
        # A database that takes no writes can still be read, and takes no import either.
        with suppress(*faults.ERRORS), database.writing() as connection:
            connection.execute(update(campaigns).where(campaigns.c.id == row["campaign_id"]).values(unused_import=None))
    return Caller(**known)


@contextmanager
def reading(database: Database, caller: Caller) -> Iterator[Transaction]:
    with database.reading() as connection:
        yield Transaction(connection, caller)


@contextmanager
def writing(database: Database, caller: Caller) -> Iterator[Transaction]:
    """A transaction that has the campaign to itself.

    A table's writes are few. Queueing them makes every version, key, count and limit in the campaign safe to check
    and then act on, with one lock that cannot deadlock.
    """
    with database.writing() as connection:
        if not connection.execute(LOCK, {"campaign": caller.campaign_id}).rowcount:
            raise Unauthorized
        yield (transaction := Transaction(connection, caller))
    if transaction.discarded:
        claims.clear_away(database, *transaction.discarded)
