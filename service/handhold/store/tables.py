"""The schema. A change here needs a migration, and `alembic check` says when one is missing."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, DateTime, ForeignKey, Integer, String, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

# Named, because SQLite cannot alter a constraint that has no name.
metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Json = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")


def _campaign_id(**options: Any) -> Column[str]:
    return Column("campaign_id", String(32), ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, **options)


def _record(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        Column("id", String(32), primary_key=True),
        _campaign_id(),
        Column("position", Integer, nullable=False),  # order of creation within the campaign, for paging
        Column("name", Text, nullable=False),
        Column("external_id", Text),
        Column("version", Integer, nullable=False),
        Column("created_at", DateTime, nullable=False),
        *columns,
        sa.UniqueConstraint("campaign_id", "position"),
        sa.UniqueConstraint("campaign_id", "external_id"),
    )


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    Column("players_roll_dice", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("log_bytes", BigInteger, nullable=False),  # the sum of its climbs'
    Column("reply_bytes", BigInteger, nullable=False, server_default="0"),  # of the replies kept for its keys
    Column("changes", BigInteger, nullable=False, server_default="0"),  # raised by every write, to wake those who wait
    Column("feed_position", BigInteger, nullable=False, server_default="0"),  # of its latest event
    Column("feed_id", String(32), nullable=False, server_default="0"),  # new on an import, to tell an old cursor by
    # These two are set only while it is being imported or deleted.
    Column("claim", String(32)),
    Column("claimed_until", DateTime),
    Column("unused_import", String(64)),  # the digest of its file, until one of its tokens is used
)
IN_SIGHT = campaigns.c.claim.is_(None)

tokens = Table(
    "tokens",
    metadata,
    Column("id", String(32), primary_key=True),
    _campaign_id(index=True),
    Column("digest", String(64), nullable=False, unique=True),
    Column("role", String(16), nullable=False),
    Column("name", Text),
    Column("character_ids", Json),
    Column("position", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
)

characters = _record(
    "characters",
    Column("tgs", Json),
    Column("cp", Json),
    # What their sheet gave when it was last read, for telling the GM's edits from the sheet's own changes.
    Column("sheet_tgs", Json),
    Column("sheet_cp", Json),
)
obstacles = _record("obstacles", Column("tgs", Json), Column("cp", Json), Column("terms", Json))

climbs = _record(
    "climbs",
    Column("system", String(16), nullable=False),
    Column("status", String(16), nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("obstacle_id", String(32), nullable=False),  # no foreign key: the climb has a copy, and outlives it
    Column("undoable", Integer),  # the version of the latest action still standing
    Column("log_bytes", BigInteger, nullable=False),
    Column("play", Json, nullable=False),
    Column("channel", Text),
    Column("started_by", Text),
    Column("leased_until", DateTime),  # while a request is playing it
)

events = Table(
    "events",
    metadata,
    Column("climb_id", String(32), ForeignKey("climbs.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("action", String(32), nullable=False),
    Column("character_id", String(32)),
    Column("role", String(16), nullable=False),
    Column("at", DateTime, nullable=False),
    Column("undoes", Integer),
    Column("reason", Text),
    Column("seed", Text),
    Column("before", Json),  # what an undo would restore; null for an undo, and once undone
    Column("result", Json, nullable=False),
    Column("actor", Text),
    # These two are null for an event that is older than the feed, and so than any cursor, such as one imported.
    Column("campaign_id", String(32)),
    Column("feed_position", BigInteger),
    # These two are for the turns of a fast-forward.
    Column("back_to", Integer),
    Column("digest", Json),
    sa.Index(None, "campaign_id", "feed_position"),
)

repeats = Table(
    "repeats",
    metadata,
    _campaign_id(primary_key=True),
    Column("role", String(16), primary_key=True),
    Column("key_digest", String(64), primary_key=True),
    Column("request_digest", String(64), nullable=False),
    Column("status", Integer, nullable=False),
    Column("created_at", DateTime, nullable=False),
    Column("reply", sa.LargeBinary, nullable=False),
    sa.Index(None, "campaign_id", "created_at"),
)
