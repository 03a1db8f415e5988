"""Each character's sheets, as they were last read."""

from sqlalchemy import RowMapping, update

from handhold.play.sheet_import import LastRead
from handhold.rules.cp.climber import CpClimber
from handhold.rules.tgs.values import TgsClimber
from handhold.store import codec, rows
from handhold.store.access import Transaction
from handhold.store.tables import characters


def last_read(transaction: Transaction) -> dict[str, LastRead]:
    """By the character's id."""
    return {row["id"]: _last_read(row) for row in rows.matching(transaction, characters)}


def save(transaction: Transaction, character_id: str, last: LastRead) -> None:
    transaction.connection.execute(update(characters).where(characters.c.id == character_id).values(columns(last)))


def columns(last: LastRead) -> dict[str, object]:
    return {"sheet_tgs": codec.column(last.tgs), "sheet_cp": codec.column(last.cp)}


def _last_read(row: RowMapping) -> LastRead:
    return LastRead(codec.decode_value(row["sheet_tgs"], TgsClimber), codec.decode_value(row["sheet_cp"], CpClimber))
