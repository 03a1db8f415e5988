"""Campaigns: opening, editing and deleting them."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from handhold.rules.refusals import Absent, NotNow
from handhold.schemas.documents import Document
from handhold.store import rows, tokens
from handhold.store.tables import campaigns, new_id, now, written
from handhold.store.visit import Visit


def open_campaign(connection: Connection, values: Mapping[str, Any], most: int) -> Document:
    """Call within `Database.writing_alone`."""
    if connection.execute(select(func.count()).select_from(campaigns)).scalar_one() >= most:
        detail = f"This service holds at most {most:,} campaigns. Its host can raise HANDHOLD_MAX_CAMPAIGNS."
        raise NotNow("limit_reached", detail)
    fresh = {"id": new_id(), "version": 0, "created_at": now(), "players_roll_dice": False, "log_bytes": 0}
    row = connection.execute(insert(campaigns).values({**fresh, **values}).returning(campaigns)).one()
    return {
        **_show(row),
        "gm_token": tokens.issue(connection, row.id, "gm")["token"],
        "player_token": tokens.issue(connection, row.id, "player")["token"],
    }


def find(connection: Connection, campaign_id: str) -> rows.Row:
    row = connection.execute(select(campaigns).where(campaigns.c.id == campaign_id)).first()
    if row is None:
        raise Absent("not_found", "There is no campaign with that id.")
    return row


def read(connection: Connection, campaign_id: str) -> Document:
    return _show(find(connection, campaign_id))


def current(visit: Visit) -> Document:
    return {**read(visit.connection, visit.campaign_id), "role": visit.role}


def everyone(connection: Connection) -> list[Document]:
    return [_show(row) for row in connection.execute(select(campaigns).order_by(campaigns.c.created_at))]


def edit(visit: Visit, patch: Mapping[str, Any]) -> Document:
    row = find(visit.connection, visit.campaign_id)
    rows.guard(row, patch)
    statement = update(campaigns).where(campaigns.c.id == row.id)
    players_roll_dice = bool(patch.get("players_roll_dice", row.players_roll_dice))
    visit.connection.execute(
        statement.values(name=patch.get("name", row.name), players_roll_dice=players_roll_dice, version=row.version + 1)
    )
    return current(visit)


def remove(connection: Connection, campaign_id: str) -> None:
    connection.execute(delete(campaigns).where(campaigns.c.id == find(connection, campaign_id).id))


def _show(row: rows.Row) -> Document:
    kept = {name: getattr(row, name) for name in ("id", "name", "players_roll_dice", "version")}
    return {**kept, "created_at": written(row.created_at)}
