"""A campaign's characters and obstacles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from sqlalchemy import ColumnElement, RowMapping, Table

from handhold.play.documents import Document
from handhold.play.records import Character, ObstacleRecord
from handhold.play.terms import Terms
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from handhold.store import codec, rows, tables
from handhold.store.access import Transaction

R = TypeVar("R", Character, ObstacleRecord)


@dataclass(frozen=True)
class Records(Generic[R]):
    table: Table
    model: type[R]
    values: Mapping[str, type]  # the type that each JSON column holds

    def find(self, transaction: Transaction, record_id: str) -> R:
        return self.record(rows.find(transaction, self.table, record_id))

    def matching(self, transaction: Transaction, *conditions: ColumnElement[bool]) -> list[R]:
        """Oldest first."""
        return [self.record(row) for row in rows.matching(transaction, self.table, *conditions)]

    def page(self, transaction: Transaction, query: rows.PageQuery) -> rows.Page[R]:
        return rows.page(transaction, self.table, query, self.record)

    def version(self, transaction: Transaction, record_id: str) -> object:
        return record_id, rows.find(transaction, self.table, record_id, "version")["version"]

    def list_version(self, transaction: Transaction) -> object:
        return rows.versions(transaction, self.table)

    def add(self, transaction: Transaction, record: R) -> R:
        rows.add(transaction, self.table, record, self.columns(record))
        return record

    def save(self, transaction: Transaction, edited: R) -> R:
        record = replace(edited, version=edited.version + 1)
        rows.change(transaction, self.table, record, self.columns(record))
        return record

    def remove(self, transaction: Transaction, record_id: str) -> None:
        rows.remove(transaction, self.table, record_id)

    def columns(self, record: R) -> dict[str, object]:
        values = {name: codec.column(getattr(record, name)) for name in self.values}
        return {name: getattr(record, name) for name in rows.HEADING} | values

    def record(self, row: RowMapping) -> R:
        values: Document = {name: codec.decode_value(row[name], shape) for name, shape in self.values.items()}
        return self.model(**values, **{name: row[name] for name in rows.HEADING})


characters = Records(tables.characters, Character, {"tgs": TgsClimber, "cp": CpClimber})
obstacles = Records(tables.obstacles, ObstacleRecord, {"tgs": TgsObstacle, "cp": CpObstacle, "terms": Terms})
