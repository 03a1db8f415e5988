"""The one way into and out of stored JSON, for the database and for export files alike.

Stored JSON carries the number of its format. A release that changes it raises `FORMAT`, and adds a step to `UPGRADES`.
"""

from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from handhold.play.documents import Document, as_fields
from handhold.rules.climb.party import AnyClimb, CpClimb, System, TgsClimb
from handhold.rules.climb.undo import PARTS, Before
from handhold.rules.cp.falling import Fall
from handhold.rules.effects import Effect
from handhold.rules.rolls import Roll
from handhold.store.upgrades import UPGRADES, Kind

FORMAT = 4

T = TypeVar("T")

_CLIMBS: dict[System, type[AnyClimb]] = {"cp": CpClimb, "tgs": TgsClimb}


@dataclass
class _Before:
    members: list[Document]
    parts: Document
    newcomer_id: str | None = None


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


def encode(value: Any) -> bytes:
    return msgspec.json.encode({"format": FORMAT, **(value if isinstance(value, dict) else as_fields(value))})


def column(value: object) -> msgspec.Raw | None:
    return None if value is None else msgspec.Raw(encode(value))


def upgraded(stored: Document, kind: Kind) -> Document:
    """In today's format, and without its number. Format 1 had none."""
    document = dict(stored)
    for number in range(document.pop("format", 1), FORMAT):
        document = UPGRADES[number](kind, document)
    return document


# These convert by type alone, so that a limit which is tightened later locks nobody out of what they stored.
def decode_value(stored: Document | None, shape: type[T]) -> T | None:
    return None if stored is None else msgspec.convert(upgraded(stored, "value"), shape)


def decode_before(stored: Document | None, system: System) -> Before | None:
    return None if stored is None else before_of(upgraded(stored, "before"), system)


def climb_of(document: Document, system: System) -> AnyClimb:
    """From today's format. Raises `msgspec.ValidationError`."""
    return msgspec.convert(document, _CLIMBS[system])


def before_of(document: Document, system: System) -> Before:
    """It holds some of a climb's fields, and so takes their types from a climb."""
    kept = msgspec.convert(document, _Before)
    climb = climb_of({"obstacle": {}, "defaults": {}, **kept.parts, "members": kept.members}, system)
    return Before(climb.members, {name: getattr(climb, name) for name in PARTS if name in kept.parts}, kept.newcomer_id)
