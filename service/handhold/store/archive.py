"""Finding a campaign's characters by name, and the other lookups that `play` may ask for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from handhold.play.caller import Caller
from handhold.play.names import id_named, nobody_named
from handhold.play.records import Character, ClimbRecord, Event, ObstacleRecord
from handhold.rules.refusals import Absent
from handhold.store import access, climbs, log, records, rows
from handhold.store.access import Transaction
from handhold.store.database import Database
from handhold.store.tables import characters


def character(transaction: Transaction, id_or_name: str) -> Character:
    with suppress(Absent):
        return records.characters.find(transaction, id_or_name)
    known = _character_names(transaction)
    if character_id := id_named(id_or_name, known, "character_id"):
        return records.characters.find(transaction, character_id)
    raise nobody_named("This campaign has no character with that id or name.", dict(known).values())


def climber_id(transaction: Transaction, id_or_name: str) -> str:
    """Of a character, or of a climber who was given in place and so has no record."""
    known = _character_names(transaction)
    if id_or_name not in dict(known):
        stored = climbs.oldest_first(transaction)
        known += [(each.character_id, each.climber.name) for record in stored for each in record.climb.members]
    if character_id := id_or_name if id_or_name in dict(known) else id_named(id_or_name, known, "character_ids"):
        return character_id
    raise nobody_named("This campaign has no character or climber with that id or name.", dict(known).values())


def _character_names(transaction: Transaction) -> list[tuple[str, str | None]]:
    return [(row["id"], row["name"]) for row in rows.matching(transaction, characters, only=characters.c["id", "name"])]


@dataclass(frozen=True, slots=True)
class Lookups:
    """Each in a transaction of its own, so that nothing is held while a climb is played."""

    database: Database
    caller: Caller

    def character(self, id_or_name: str) -> Character:
        with access.reading(self.database, self.caller) as transaction:
            return character(transaction, id_or_name)

    def obstacle(self, obstacle_id: str) -> ObstacleRecord:
        with access.reading(self.database, self.caller) as transaction:
            return records.obstacles.find(transaction, obstacle_id)

    def climb(self, climb_id: str) -> ClimbRecord:
        with access.reading(self.database, self.caller) as transaction:
            return climbs.find(transaction, climb_id)

    def undoable_events(self, record: ClimbRecord) -> Iterator[Event]:
        return log.undoable(self.database, record)
