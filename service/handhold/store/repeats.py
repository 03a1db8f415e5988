"""Idempotency keys: the first reply to each, kept in the same transaction as its effect."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from handhold import limits
from handhold.play.records import now
from handhold.rules.refusals import Invalid, NotNow
from handhold.store.access import Transaction, digest
from handhold.store.tables import campaigns, repeats

KEPT_FOR = timedelta(hours=24)

_OWN = repeats.c.campaign_id == bindparam("campaign")
_EXPIRED = repeats.c.created_at < bindparam("oldest")
_RECALL = select(repeats.c.request_digest, repeats.c.status, repeats.c.reply).where(
    _OWN, repeats.c.role == bindparam("role"), repeats.c.key_digest == bindparam("key")
)
_PRUNE = delete(repeats).where(_OWN, _EXPIRED).returning(func.length(repeats.c.reply))
_KEEP = insert(repeats)
_COUNT = (
    update(campaigns)
    .where(campaigns.c.id == bindparam("campaign"))
    .values(reply_bytes=campaigns.c.reply_bytes + bindparam("more_bytes"))
    .returning(campaigns.c.reply_bytes)
)


@dataclass(frozen=True, slots=True)
class IdempotentRequest:
    key: str
    request_digest: str


@dataclass(frozen=True, slots=True)
class KeptReply:
    status: int
    body: bytes


def recall(transaction: Transaction, request: IdempotentRequest) -> KeptReply | None:
    own = {"campaign": transaction.campaign_id, "role": transaction.caller.role, "key": _key(transaction, request)}
    found = transaction.connection.execute(_RECALL, own).first()
    if found and found.request_digest != request.request_digest:
        detail = "That Idempotency-Key was used for another request. Use a new key for each new request."
        raise Invalid.at("Idempotency-Key", "key_reused", detail)
    return KeptReply(found.status, found.reply) if found else None


def keep(transaction: Transaction, request: IdempotentRequest, reply: KeptReply, *, at_any_size: bool = False) -> None:
    """A key is promised a day, so a campaign that is full refuses a new one instead of forgetting an old one."""
    earlier_bytes = _prune_and_count(transaction.connection, transaction.campaign_id, len(reply.body)) - len(reply.body)
    if earlier_bytes and earlier_bytes + transaction.caller.log_bytes >= limits.LOG_BYTES and not at_any_size:
        detail = (
            f"A campaign's logs, with the replies kept for its Idempotency-Keys, hold at most "
            f"{limits.LOG_BYTES // limits.MB} MB. Replies are dropped after a day. Until then, delete old climbs."
        )
        raise NotNow("limit_reached", detail)
    own = {"campaign_id": transaction.campaign_id, "role": transaction.caller.role}
    kept = {"request_digest": request.request_digest, "status": reply.status, "reply": reply.body, "created_at": now()}
    transaction.connection.execute(_KEEP, own | kept | {"key_digest": _key(transaction, request)})


def _key(transaction: Transaction, request: IdempotentRequest) -> str:
    """Tokens that are bound to other climbers have other keys, so nobody is given a reply that was not theirs."""
    return digest("\n".join([*sorted(transaction.caller.character_ids or ()), request.key]))


def prune(connection: Connection) -> None:
    """A campaign in play prunes its own keys. This catches those that have gone quiet."""
    quiet = campaigns.c.id.in_(select(repeats.c.campaign_id).where(_EXPIRED))
    # Each is locked before its keys are touched, in the same order as any other write takes them.
    query = select(campaigns.c.id).where(quiet).with_for_update()
    for campaign_id in connection.scalars(query, {"oldest": now() - KEPT_FOR}).all():
        _prune_and_count(connection, campaign_id, 0)


def _prune_and_count(connection: Connection, campaign_id: str, more_bytes: int) -> int:
    """Gives the bytes that the campaign's kept replies then come to."""
    freed = sum(connection.scalars(_PRUNE, {"campaign": campaign_id, "oldest": now() - KEPT_FOR}))
    return int(connection.execute(_COUNT, {"campaign": campaign_id, "more_bytes": more_bytes - freed}).scalar_one())
