"""The one way into and out of stored JSON, for the database and for export files alike.

Stored JSON carries the number of its format. A release that changes it raises `FORMAT`, and adds a step to `_UPGRADES`
that rewrites a document of the format before. A new field with a default needs no rewriting.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

import msgspec

from handhold.play.documents import Document
from handhold.rules.climb.party import AnyClimb, CpClimb, System, TgsClimb
from handhold.rules.climb.undo import AnyBefore, Before
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.effects import Effect
from handhold.rules.rolls import Roll
from handhold.rules.tgs.values import TgsClimber, TgsObstacle

FORMAT = 3

T = TypeVar("T")
Kind = Literal["value", "climb", "before", "result"]

_UPGRADES: dict[int, Callable[[Kind, Document], Document]] = {
    # Format 2 only added fields, each with a default. Its number lets 1.0.0 say why it cannot import such a file.
    1: lambda _kind, document: document,
    # So did format 3. A climber's `damage` comes from a whole log, and so is filled in by `damage.py` or a migration.
    2: lambda _kind, document: document,
}
_CLIMBS: dict[System, type[AnyClimb]] = {"cp": CpClimb, "tgs": TgsClimb}
_BEFORES: dict[System, type[AnyBefore]] = {"cp": Before[CpClimber, CpObstacle], "tgs": Before[TgsClimber, TgsObstacle]}


@dataclass
class _Consequence:
    damage: int | None = None


@dataclass
class Result:
    """What every action's result has had in every format. The rest of it is shown as it was stored."""

    summary: str
    rolls: list[Roll]
    effects: list[Effect]
    falls: list[Fall]
    consequence: _Consequence | None = None  # of a check


def encode(value: object) -> bytes:
    return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(value)})


def column(value: object) -> msgspec.Raw | None:
    return None if value is None else msgspec.Raw(encode(value))


def upgraded(stored: Document, kind: Kind) -> Document:
    """In today's format, and without its number. What 1.0.0 stored has no number, and is format 1."""
    document = dict(stored)
    for number in range(document.pop("format", 1), FORMAT):
        document = _UPGRADES[number](kind, document)
    return document


# These convert by type alone, so that a limit which is tightened later locks nobody out of what they stored.
def decode_value(stored: Document | None, shape: type[T]) -> T | None:
    return None if stored is None else msgspec.convert(upgraded(stored, "value"), shape)


def decode_climb(stored: Document, system: System) -> AnyClimb:
    return msgspec.convert(upgraded(stored, "climb"), _CLIMBS[system])


def decode_before(stored: Document | None, system: System) -> AnyBefore | None:
    return None if stored is None else msgspec.convert(upgraded(stored, "before"), _BEFORES[system])


def check_result(result: Document) -> None:
    """For a result from a file. Raises `msgspec.ValidationError`."""
    msgspec.convert(result, Result)
