"""JSON merge patches, which are held to the same limits as the values that they change."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

from handhold.play.documents import Document
from handhold.schemas.games.cp import SURFACE_FIELDS
from handhold.schemas.games.gurps_inputs import relative_level
from handhold.schemas.plumbing.base import Request, load, nullable
from handhold.schemas.plumbing.inputs import Either

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class MergePatch:
    changes: Document
    schemas: Mapping[type, Request]  # by the type of the value that each one loads
    at: str

    def apply(self, value: T) -> T:
        return cast(T, load(self.schemas[type(value)], merged(value, self.changes), self.at))


def merged(value: object, changes: Document) -> Document:
    """A patch applied to a value, or to None. Nulls stay, so that loading can still refuse an unknown field."""
    old = msgspec.json.decode(msgspec.json.encode(value or {}))
    # New sections take the place of an obstacle's old surface and height.
    replaced = [*SURFACE_FIELDS, "height_ft"] if changes.get("sections") else []
    # A level such as ST+2 says what it is based on.
    if relative_level(changes.get("climbing")):
        replaced.append("climbing_based_on")
    inner = {name: old[name] | part for name, part in changes.items() if type(part) is type(old.get(name)) is dict}
    return {name: part for name, part in old.items() if name not in replaced} | changes | inner


def merge_patch(*schemas: type[Request], description: str, **options: Any) -> Either:
    """A field that takes a patch to a value of any of these schemas."""
    return Either([_patch_of(schema) for schema in schemas], description, **options)


@cache
def _patch_of(schema: type[Request]) -> type[Request]:
    """For the spec: every field is optional, and `null` restores its default."""
    declared = {}
    for name, field in schema().fields.items():
        declared[name] = optional = nullable(field)
        optional.required = False
        optional.metadata = {key: value for key, value in field.metadata.items() if key != "default"}
    return type(f"{schema.__name__.removesuffix('Schema')}Patch", (Request,), declared)
