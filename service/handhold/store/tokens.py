"""A campaign's tokens. Only their digests are kept."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Annotated

from sqlalchemy import Connection, RowMapping, delete, func, insert, select

from handhold import limits
from handhold.play.caller import Role
from handhold.play.documents import as_fields
from handhold.play.records import new_id, now
from handhold.rules.refusals import NotNow
from handhold.store import climbs, rows
from handhold.store.access import Transaction, digest
from handhold.store.tables import characters, tokens

# Lets a log, or a scanner of leaked secrets, know a token when it sees one.
PREFIX = "hh_"


@dataclass(frozen=True, kw_only=True)
class Token:
    id: Annotated[str, "For revoking it."] = field(default_factory=new_id)
    role: Annotated[Role, "What it may do."]
    name: Annotated[str | None, "Who or what holds it."] = None
    character_ids: Annotated[Sequence[str] | None, "The only climbers that it acts for, if it is bound."] = None
    created_at: Annotated[datetime, "In UTC."] = field(default_factory=now)


def issue(connection: Connection, campaign_id: str, token: Token, most: int = limits.TOKENS) -> str:
    """Returns the token's secret, which cannot be had again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    position = rows.next_position(connection, tokens, campaign_id, most)
    kept = {"campaign_id": campaign_id, "digest": digest(secret), "position": position}
    connection.execute(insert(tokens), as_fields(token) | kept)
    return secret


def page(transaction: Transaction, query: rows.PageQuery) -> rows.Page[Token]:
    return rows.page(transaction, tokens, query, _token)


def list_version(transaction: Transaction, token_id: str = "") -> object:
    """A token has no tag of its own, so revoking one is matched against the list's."""
    return rows.versions(transaction, tokens)


def revoke(transaction: Transaction, token_id: str) -> None:
    token = _token(rows.find(transaction, tokens, token_id))
    gms = select(func.count()).where(tokens.c.campaign_id == transaction.campaign_id, tokens.c.role == "gm")
    if token.role == "gm" and transaction.connection.scalar(gms) == 1:
        raise NotNow("last_gm_token", "That is the campaign's last GM token. Add another before revoking it.")
    transaction.connection.execute(delete(tokens).where(tokens.c.id == token.id))


def is_stranded(transaction: Transaction) -> bool:
    """Whether the caller is bound to climbers of whom none is a character, or in a climb that is under way."""
    bound = set(transaction.caller.character_ids or ())
    if not bound or rows.versions(transaction, characters, characters.c.id.in_(bound)):
        return False
    active = climbs.page(transaction, climbs.ClimbsQuery(status="active", limit=limits.PAGE)).items
    return not any(member.character_id in bound for record in active for member in record.climb.members)


def _token(row: RowMapping) -> Token:
    return Token(**{each.name: row[each.name] for each in fields(Token)})
