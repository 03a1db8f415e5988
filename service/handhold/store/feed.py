"""The events of all of a campaign's climbs, in the order in which they were played.

Each event takes the campaign's next position while the campaign is locked. So positions are committed in order, and a
reader who has seen one has seen every earlier one, whichever process wrote it.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam, or_, select

from handhold.play.records import Event
from handhold.rules.refusals import NotNow
from handhold.store import log
from handhold.store.access import Transaction
from handhold.store.database import Database
from handhold.store.tables import campaigns, climbs, events

_PRESENT = select(campaigns.c.feed_id, campaigns.c.feed_position).where(campaigns.c.id == bindparam("campaign"))
_SINCE = (
    select(*log.SHOWN_COLUMNS)
    .join_from(events, climbs)
    .where(
        events.c.campaign_id == bindparam("campaign"),
        climbs.c.campaign_id == events.c.campaign_id,  # a deleted climb leaves its campaign before its events go
        events.c.feed_position > bindparam("after"),
        events.c.feed_position <= bindparam("present"),
        or_(~climbs.c.hidden, climbs.c.hidden == bindparam("is_gm")),
    )
    .order_by(events.c.feed_position)
    .limit(bindparam("limit"))
)


@dataclass(frozen=True, slots=True)
class Cursor:
    feed_id: str
    position: int

    def __str__(self) -> str:
        return f"{self.feed_id}-{self.position}"


@dataclass(frozen=True, slots=True)
class News:
    events: list[Event]
    cursor: Cursor


def since(transaction: Transaction, cursor: Cursor | None, limit: int) -> News:
    """With no cursor there is no news, only the present cursor."""
    row = transaction.connection.execute(_PRESENT, {"campaign": transaction.campaign_id}).first()
    feed_id, position = row or ("", 0)
    present = Cursor(feed_id, position)
    if cursor is None or cursor == present:
        return News([], present)
    if cursor.feed_id != present.feed_id or cursor.position > present.position:
        detail = "That cursor is from before this campaign was imported or restored. Ask with no cursor for a new one."
        raise NotNow("stale_cursor", detail)
    wanted = {"after": cursor.position, "present": position, "is_gm": transaction.caller.is_gm, "limit": limit}
    found = transaction.connection.execute(_SINCE, {"campaign": transaction.campaign_id, **wanted}).mappings().all()
    reached = Cursor(feed_id, found[-1]["feed_position"]) if len(found) == limit else present
    return News([log.event_of(row) for row in found], reached)


def count_changes(database: Database, campaign_ids: Collection[str]) -> dict[str, int]:
    """How many writes each campaign has had. One that has been deleted is left out."""
    with database.reading() as connection:
        query = select(campaigns.c.id, campaigns.c.changes).where(campaigns.c.id.in_(campaign_ids))
        return {row.id: row.changes for row in connection.execute(query)}
