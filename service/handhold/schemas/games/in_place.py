"""Climbers and obstacles that a request gives in place of their ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic

from handhold.play.documents import Document
from handhold.rules.climb.party import Climber, Obstacle, System
from handhold.schemas.games.cp import CpClimberSchema, StoredCpObstacleSchema
from handhold.schemas.games.tgs import TgsClimberSchema, TgsObstacleSchema
from handhold.schemas.plumbing.base import T, Value, load
from handhold.schemas.plumbing.inputs import Either

CLIMBERS: Mapping[System, Value[Climber]] = {"cp": CpClimberSchema(), "tgs": TgsClimberSchema()}
OBSTACLES: Mapping[System, Value[Obstacle]] = {"cp": StoredCpObstacleSchema(), "tgs": TgsObstacleSchema()}


@dataclass(frozen=True, slots=True)
class Given(Generic[T]):
    document: Document
    schemas: Mapping[System, Value[T]]
    at: str

    @property
    def likely_system(self) -> System | None:
        """The one that knows more of the fields, so that a misspelt field is reported against the right one."""
        cp, tgs = (len(self.document.keys() & schema.fields.keys()) for schema in self.schemas.values())
        return None if cp == tgs else "cp" if cp > tgs else "tgs"

    def read(self, system: System) -> T:
        value: T = load(self.schemas[system], self.document, self.at)
        return value


def in_place(schemas: Mapping[System, Value[object]], description: str) -> Either:
    return Either([type(schema) for schema in schemas.values()], description)
