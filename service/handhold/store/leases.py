"""Having a climb to oneself, from reading it until its action is stored.

Odds take longer after some rolls than after others. If a comrade's action could land meanwhile, and send this one back
to its start, then whether a roll stood would depend on what it showed. So a climb's writes queue before any die is
rolled. A lease does that across processes, and holds no connection and no lock that another campaign needs.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from weakref import WeakValueDictionary

from sqlalchemy import RowMapping, bindparam, or_, update
from sqlalchemy.exc import IntegrityError

from handhold.play.caller import Caller
from handhold.play.records import ClimbRecord, now
from handhold.rules.refusals import Busy
from handhold.store import access, climbs, faults, rows, tables
from handhold.store.database import Database

# This is how long a climb waits for a process that has died.
LASTS = timedelta(seconds=10)
PATIENCE_SECONDS = 15
_POLL_SECONDS = 0.01
_BUSY = "The climb is busy with other actions, so nothing was played. Try again."

_climb = tables.climbs.c
_OWN = update(tables.climbs).where(_climb.id == bindparam("climb"))
_TAKE = (
    _OWN.where(_climb.campaign_id == bindparam("campaign"), or_(~_climb.hidden, _climb.hidden == bindparam("is_gm")))
    .where(or_(_climb.leased_until.is_(None), _climb.leased_until < bindparam("now")))
    .values(leased_until=bindparam("until"))
    .returning(tables.climbs)
)
_RELEASE = _OWN.where(_climb.leased_until == bindparam("until")).values(leased_until=None).returning(_climb.id)


@dataclass(slots=True)
class Lease:
    record: ClimbRecord
    has_ended: bool = False  # as it does when an action is stored


@dataclass
class _Queue:
    turn: threading.Lock = field(default_factory=threading.Lock)
    outages: int = 0


_queues: WeakValueDictionary[tuple[str, str], _Queue] = WeakValueDictionary()
_finding = threading.Lock()


@contextmanager
def taking(
    database: Database, caller: Caller, climb_id: str, other_turn: AbstractContextManager[object] | None = None
) -> Iterator[Lease]:
    """`other_turn` is anything else to wait for, which must not use up the lease."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    with _place_in_the_queue(caller, climb_id), other_turn or nullcontext():
        while (row := _try_to_take(database, caller, climb_id)) is None:
            if time.monotonic() > give_up_at:
                raise Busy("busy", _BUSY)
            time.sleep(_POLL_SECONDS)
        lease = Lease(climbs.record_of(row))
        try:
            yield lease
        except IntegrityError:
            # This request outlasted its lease, and another process has logged the same version.
            raise Busy("busy", _BUSY) from None
        finally:
            if not lease.has_ended:
                # If the database is away, the lease runs out by itself.
                with suppress(*faults.ERRORS):
                    database.write_unsynced(_RELEASE, climb=climb_id, until=row["leased_until"])


@contextmanager
def _place_in_the_queue(caller: Caller, climb_id: str) -> Iterator[None]:
    """Within one process, requests wait in turn, and need not keep asking the database."""
    with _finding:
        queue = _queues.setdefault((caller.campaign_id, climb_id), _Queue())
    outages = queue.outages
    if not queue.turn.acquire(timeout=PATIENCE_SECONDS):
        raise Busy("busy", _BUSY)
    # Otherwise each of those who were waiting would wait for a hung database in turn.
    if queue.outages > outages:
        queue.turn.release()
        raise faults.Faulty(faults.Fault.database_away, "the write ahead of this one was not answered")
    try:
        yield
    except faults.ERRORS as error:
        queue.outages += faults.fault_in(error) == faults.Fault.database_away
        raise
    finally:
        queue.turn.release()


def _try_to_take(database: Database, caller: Caller, climb_id: str) -> RowMapping | None:
    # PostgreSQL refuses even to look for a NUL.
    if not climb_id.isprintable():
        raise rows.absent(tables.climbs)
    asked = {"climb": climb_id, "campaign": caller.campaign_id, "is_gm": caller.is_gm, "now": now()}
    row = database.write_unsynced(_TAKE, **asked, until=now() + LASTS)
    if row is None:
        # A climb that is not there is refused. Any other is in another process's hands.
        with access.reading(database, caller) as transaction:
            climbs.version(transaction, climb_id)
    return row
