"""A campaign's tokens. Only their digests are kept."""

import secrets
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from handhold import limits
from handhold.rules.refusals import NotNow
from handhold.schemas.campaigns import Role
from handhold.schemas.documents import Document
from handhold.store import rows
from handhold.store.tables import new_id, now, tokens, written
from handhold.store.visit import Visit, digest

# Lets a log, or a scanner of leaked secrets, know a token when it sees one.
PREFIX = "hh_"


def issue(
    connection: Connection, campaign_id: str, role: Role, name: str | None = None, most: int = limits.TOKENS
) -> Document:
    token = PREFIX + secrets.token_urlsafe(32)
    position = rows.next_position(connection, tokens, campaign_id, most)
    statement = insert(tokens).values(
        id=new_id(), campaign_id=campaign_id, digest=digest(token), role=role, name=name, position=position
    )
    return {**_show(connection.execute(statement.values(created_at=now()).returning(tokens)).one()), "token": token}


def page(visit: Visit, query: Mapping[str, Any]) -> Document:
    return rows.page(visit, tokens, query, _show)


def revoke(visit: Visit, token_id: str) -> None:
    token = rows.find(visit, tokens, token_id)
    gms = select(func.count()).where(tokens.c.campaign_id == visit.campaign_id, tokens.c.role == "gm")
    if token.role == "gm" and visit.connection.scalar(gms) == 1:
        raise NotNow("last_gm_token", "That is the campaign's last GM token. Add another before revoking it.")
    visit.connection.execute(delete(tokens).where(tokens.c.id == token.id))


def _show(row: rows.Row) -> Document:
    return {"id": row.id, "role": row.role, "name": row.name, "created_at": written(row.created_at)}
