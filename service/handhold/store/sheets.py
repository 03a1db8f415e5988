"""Each character's sheets, as they were last read."""

from sqlalchemy import RowMapping, update

from handhold.play.records import Character
from handhold.play.sheet_import import Imported, LastRead
from handhold.rules.cp.climber import CpClimber
from handhold.rules.tgs.values import TgsClimber
from handhold.store import codec, records, rows
from handhold.store.access import Transaction
from handhold.store.tables import characters


def last_read(transaction: Transaction) -> dict[str, LastRead]:
    """By the character's id."""
    return {row["id"]: _last_read(row) for row in rows.matching(transaction, characters)}


def last_read_of(transaction: Transaction, character_id: str) -> LastRead:
    return _last_read(rows.find(transaction, characters, character_id, "sheet_tgs", "sheet_cp"))


def save(transaction: Transaction, imported: Imported, *, dry_run: bool) -> Character:
    """A dry run is written and then taken back, so that it meets every refusal that the real one would."""
    write = records.characters.add if imported.created else records.characters.save
    with transaction.connection.begin_nested() as savepoint:
        character = write(transaction, imported.character)
        own = update(characters).where(characters.c.id == character.id)
        transaction.connection.execute(own.values(columns(imported.last_read)))
        if dry_run:
            savepoint.rollback()
    return character


def columns(last: LastRead) -> dict[str, object]:
    return {"sheet_tgs": codec.column(last.tgs), "sheet_cp": codec.column(last.cp)}


def _last_read(row: RowMapping) -> LastRead:
    return LastRead(codec.decode_value(row["sheet_tgs"], TgsClimber), codec.decode_value(row["sheet_cp"], CpClimber))
