"""Sheets as last read, claims on campaigns that are coming or going, and each climber's damage"""

from collections import Counter

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0003"
down_revision = "0002"

Json = sa.JSON(none_as_null=True).with_variant(postgresql.JSONB(none_as_null=True), "postgresql")

climbs = sa.table("climbs", sa.column("id"), sa.column("play", Json))
events = sa.table(
    "events",
    *map(sa.column, ("climb_id", "version", "character_id")),
    sa.column("before", Json),
    sa.column("result", Json),
)


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("claim", sa.String(length=32), nullable=True))
    op.add_column("campaigns", sa.Column("claimed_until", sa.DateTime(), nullable=True))
    op.add_column("characters", sa.Column("sheet_tgs", Json, nullable=True))
    op.add_column("characters", sa.Column("sheet_cp", Json, nullable=True))
    for climb_id in op.get_bind().scalars(sa.select(climbs.c.id)).all():
        _add_up_damage(climb_id)


def _add_up_damage(climb_id: str) -> None:
    """An action that has been undone has no `before`. Each other one gets the damage that had been taken until then."""
    own, damage = events.c.climb_id == climb_id, Counter[str]()
    harm = (events.c.character_id, events.c.result["falls"], events.c.result["consequence"])
    standing = sa.select(events.c.version, *harm).where(own, events.c.before.is_not(None)).order_by(events.c.version)
    for version, character_id, falls, consequence in op.get_bind().execute(standing).all():
        if damage.total():
            _give(damage, events, "before", own & (events.c.version == version))
        for fall in falls:
            damage[fall["character_id"]] += fall["damage"]
        if consequence and consequence["damage"]:
            damage[character_id] += consequence["damage"]
    if damage.total():
        _give(damage, climbs, "play", climbs.c.id == climb_id)


def _give(damage: Counter[str], table: sa.TableClause, column: str, row: sa.ColumnElement[bool]) -> None:
    stored = op.get_bind().execute(sa.select(table.c[column]).where(row)).scalar_one()
    if hurt := [member for member in stored["members"] if damage[member["character_id"]]]:
        for member in hurt:
            member["damage"] = damage[member["character_id"]]
        op.execute(sa.update(table).where(row).values({column: stored}))
