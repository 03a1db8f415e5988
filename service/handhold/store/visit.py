"""Who is asking, and the connection that serves them."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from handhold import limits
from handhold.rules.refusals import Refusal
from handhold.schemas.campaigns import Role
from handhold.store.database import Database, first_read
from handhold.store.tables import campaigns, tokens

_CALLER = (
    select(tokens.c.id, tokens.c.campaign_id, tokens.c.role, campaigns.c.players_roll_dice, campaigns.c.log_bytes)
    .join_from(tokens, campaigns)
    .where(tokens.c.digest == bindparam("digest"))
)
_LOCK = select(campaigns.c.id).where(campaigns.c.id == bindparam("id")).with_for_update()


class Unauthorized(Refusal):
    """There is no token, or not one that this service knows."""

    def __init__(self, detail: str = "That token is not known here. It may have been revoked.") -> None:
        super().__init__("unauthorized", detail)


def digest(secret: str) -> str:
    """A token is 256 random bits, so a fast hash with no salt is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Visit:
    database: Database
    connection: Connection
    token_id: str
    campaign_id: str
    role: Role
    players_roll_dice: bool
    log_bytes: int

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def has_log_room(self) -> bool:
        return self.log_bytes < limits.LOG_BYTES

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that has the campaign to itself.

        A table's writes are few, and queueing them makes every version, key, count and limit in the campaign
        safe to check and then act on, with one lock that cannot deadlock.
        """
        with self.database.writing(self.connection):
            if self.connection.execute(_LOCK, {"id": self.campaign_id}).first() is None:
                raise Unauthorized
            yield


@contextmanager
def visiting(database: Database, token: str) -> Iterator[Visit]:
    with database.engine.connect() as connection:
        caller = first_read(connection, _CALLER, {"digest": digest(token)})
        if caller is None:
            raise Unauthorized
        yield Visit(database, connection, *tuple(caller))
