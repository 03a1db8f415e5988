"""Rules values as the JSON documents that the reply schemas describe."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from handhold.rules.rolls import Roll
from handhold.schemas.cp import DERIVED
from handhold.text.chat import Platform, render

Document = dict[str, Any]


def spread(value: Any) -> Document:
    """A dataclass's fields, one level deep. The encoder does the rest."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def chosen(order: Mapping[str, Any], model: type[Any]) -> Document:
    """The parts of a loaded request that are fields of `model`."""
    return {name: order[name] for name in model.__dataclass_fields__ if name in order}


def value_document(value: object) -> Any:
    """A climber or an obstacle, or None."""
    if value is None:
        return None
    return {name: part for name, part in msgspec.to_builtins(value).items() if part is not None or name not in DERIVED}


def merged(old: Mapping[str, Any] | None, patch: Mapping[str, Any]) -> Document:
    """A JSON merge patch applied to a flat value. Nulls stay, so that loading can still refuse an unknown field."""
    return {**msgspec.json.decode(msgspec.json.encode(old or {})), **patch}


def result_document(result: object, summary: str, rolls: Sequence[Roll] = ()) -> Document:
    return {"summary": summary, **spread(result), "rolls": rolls}


def rendered(result: Document, platforms: Iterable[Platform] | None) -> Document:
    if not platforms:
        return result
    return {**result, "rendered": {platform: render(result["summary"], platform) for platform in platforms}}
