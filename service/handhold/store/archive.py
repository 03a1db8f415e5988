"""Finding a campaign's characters by name, and the other lookups that `play` may ask for."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from sqlalchemy import select

from handhold.play.caller import Caller
from handhold.play.names import id_named, nobody_named
from handhold.play.records import Character, ClimbRecord, Event, ObstacleRecord
from handhold.rules.refusals import Absent
from handhold.store import access, climbs, log, records, tables
from handhold.store.access import Transaction
from handhold.store.database import Database


@dataclass(frozen=True, slots=True)
class StoredArchive:
    transaction: Transaction

    def character(self, id_or_name: str) -> Character:
        try:
            return records.characters.find(self.transaction, id_or_name)
        except Absent:
            known = self._character_names()
        character_id = id_named(id_or_name, known, "character_id")
        if character_id is None:
            raise nobody_named("This campaign has no character with that id or name.", dict(known).values())
        return records.characters.find(self.transaction, character_id)

    def climber_id(self, id_or_name: str) -> str:
        """Of a character, or of a climber who was given in place and so has no record."""
        known = self._character_names()
        if id_or_name not in dict(known):
            stored = climbs.oldest_first(self.transaction)
            known += [(each.character_id, each.climber.name) for record in stored for each in record.climb.members]
        character_id = id_or_name if id_or_name in dict(known) else id_named(id_or_name, known, "character_ids")
        if character_id is None:
            raise nobody_named("This campaign has no character or climber with that id or name.", dict(known).values())
        return character_id

    def _character_names(self) -> list[tuple[str, str | None]]:
        table = tables.characters
        query = select(table.c.id, table.c.name).where(table.c.campaign_id == self.transaction.campaign_id)
        return [(row.id, row.name) for row in self.transaction.connection.execute(query.order_by(table.c.position))]


@dataclass(frozen=True, slots=True)
class Lookups:
    """Each in a transaction of its own, so that nothing is held while a climb is played."""

    database: Database
    caller: Caller

    def character(self, id_or_name: str) -> Character:
        with self._reading() as transaction:
            return StoredArchive(transaction).character(id_or_name)

    def obstacle(self, obstacle_id: str) -> ObstacleRecord:
        with self._reading() as transaction:
            return records.obstacles.find(transaction, obstacle_id)

    def climb(self, climb_id: str) -> ClimbRecord:
        with self._reading() as transaction:
            return climbs.find(transaction, climb_id)

    def undoable_events(self, record: ClimbRecord) -> Iterator[Event]:
        return log.undoable(self.database, record)

    def _reading(self) -> AbstractContextManager[Transaction]:
        return access.reading(self.database, self.caller)
