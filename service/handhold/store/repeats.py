"""Idempotency keys: the first reply to each, kept in the same transaction as its effect."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select

from handhold.rules.refusals import Invalid
from handhold.store.tables import now, repeats
from handhold.store.visit import Visit, digest

KEPT_FOR = timedelta(hours=24)

_RECALL = select(repeats.c.request_digest, repeats.c.status, repeats.c.reply).where(
    *(repeats.c[name] == bindparam(name) for name in ("campaign_id", "role", "key_digest"))
)
_PRUNE = delete(repeats).where(repeats.c.created_at < bindparam("oldest"))
_PRUNE_CAMPAIGN = _PRUNE.where(repeats.c.campaign_id == bindparam("campaign"))
_KEEP = insert(repeats)


@dataclass(frozen=True, slots=True)
class Keyed:
    """A request that came with a key."""

    visit: Visit
    key: str
    request_digest: str

    def recall(self) -> tuple[int, bytes] | None:
        first = self.visit.connection.execute(_RECALL, self._identity).first()
        if first is None:
            return None
        if first.request_digest != self.request_digest:
            detail = "That Idempotency-Key was used for another request. Use a new key for each new request."
            raise Invalid.at("Idempotency-Key", "key_reused", detail)
        return first.status, first.reply

    def keep(self, status: int, reply: bytes) -> None:
        connection, moment = self.visit.connection, now()
        connection.execute(_PRUNE_CAMPAIGN, {"campaign": self.visit.campaign_id, "oldest": moment - KEPT_FOR})
        kept = {"request_digest": self.request_digest, "status": status, "reply": reply, "created_at": moment}
        connection.execute(_KEEP, self._identity | kept)

    @property
    def _identity(self) -> dict[str, object]:
        return {"campaign_id": self.visit.campaign_id, "role": self.visit.role, "key_digest": digest(self.key)}


def prune(connection: Connection) -> None:
    """A campaign in play prunes its own keys. This catches those that have gone quiet."""
    connection.execute(_PRUNE, {"oldest": now() - KEPT_FOR})
