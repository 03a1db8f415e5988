"""Each character's sheets, as they were last read."""

from sqlalchemy import ColumnElement, RowMapping, update

from handhold.play.records import Character
from handhold.play.sheet_import import Imported, LastRead, is_among, namesake
from handhold.rules.cp.climber import CpClimber
from handhold.rules.tgs.values import TgsClimber
from handhold.store import archive, codec, records, rows
from handhold.store.access import Transaction
from handhold.store.tables import characters

Read = tuple[Character, LastRead]
_NAMES = [
    characters.c.name,
    *(
        each["name"].as_string().label(f"{each.name}_name")
        for each in characters.c["tgs", "cp", "sheet_tgs", "sheet_cp"]
    ),
]


def known(transaction: Transaction, character_id: str | None, external_id: str | None, name: str | None) -> Read | None:
    """The character whom a sheet is for, by the first of these that tells."""
    if character_id:
        return matching(transaction, characters.c.id == archive.character(transaction, character_id).id)[0]
    if external_id and (found := matching(transaction, characters.c.external_id == external_id)):
        return found[0]
    return namesake(name, _once_called(transaction, name)) if name else None


def matching(transaction: Transaction, *conditions: ColumnElement[bool]) -> list[Read]:
    """Oldest first."""
    found = rows.matching(transaction, characters, *conditions)
    return [(records.characters.record(row), _last_read(row)) for row in found]


def _once_called(transaction: Transaction, name: str) -> list[Read]:
    """Those who have this name in any place. Only the names of the others are read."""
    found = rows.matching(transaction, characters, only=[characters.c.id, *_NAMES])
    ids = [row["id"] for row in found if is_among(name, filter(None, (row[each.name] for each in _NAMES)))]
    return matching(transaction, characters.c.id.in_(ids))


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
