"""A campaign's characters and obstacles."""

from dataclasses import dataclass, replace
from typing import Generic

from sqlalchemy import ColumnElement, RowMapping, Table

from handhold.play.records import CpT, SystemsRecord, TgsT
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from handhold.store import codec, rows, tables
from handhold.store.access import Transaction


@dataclass(frozen=True)
class Records(Generic[TgsT, CpT]):
    table: Table
    tgs: type[TgsT]
    cp: type[CpT]

    def find(self, transaction: Transaction, record_id: str) -> SystemsRecord[TgsT, CpT]:
        return self._record(rows.find(transaction, self.table, record_id))

    def find_external(self, transaction: Transaction, external_id: str) -> SystemsRecord[TgsT, CpT] | None:
        return next(iter(self.matching(transaction, self.table.c.external_id == external_id)), None)

    def matching(self, transaction: Transaction, *conditions: ColumnElement[bool]) -> list[SystemsRecord[TgsT, CpT]]:
        """Oldest first."""
        return [self._record(row) for row in rows.matching(transaction, self.table, *conditions)]

    def page(self, transaction: Transaction, query: rows.PageQuery) -> rows.Page[SystemsRecord[TgsT, CpT]]:
        return rows.page(transaction, self.table, query, self._record)

    def version(self, transaction: Transaction, record_id: str) -> object:
        return record_id, rows.find(transaction, self.table, record_id, "version")["version"]

    def list_version(self, transaction: Transaction) -> object:
        return rows.versions(transaction, self.table)

    def add(self, transaction: Transaction, record: SystemsRecord[TgsT, CpT]) -> SystemsRecord[TgsT, CpT]:
        rows.add(transaction, self.table, record, columns(record))
        return record

    def save(self, transaction: Transaction, edited: SystemsRecord[TgsT, CpT]) -> SystemsRecord[TgsT, CpT]:
        record = replace(edited, version=edited.version + 1)
        rows.change(transaction, self.table, record, columns(record))
        return record

    def remove(self, transaction: Transaction, record_id: str) -> None:
        rows.remove(transaction, self.table, record_id)

    def _record(self, row: RowMapping) -> SystemsRecord[TgsT, CpT]:
        tgs, cp = codec.decode_value(row["tgs"], self.tgs), codec.decode_value(row["cp"], self.cp)
        return SystemsRecord(tgs=tgs, cp=cp, **{name: row[name] for name in rows.HEADING})


characters = Records(tables.characters, TgsClimber, CpClimber)
obstacles = Records(tables.obstacles, TgsObstacle, CpObstacle)


def columns(record: SystemsRecord[object, object]) -> dict[str, object]:
    return rows.heading(record) | {"tgs": codec.column(record.tgs), "cp": codec.column(record.cp)}
