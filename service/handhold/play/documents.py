"""Typed values as the JSON documents that the reply schemas describe."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args, get_origin, get_type_hints

import msgspec

from handhold.odds.cp.designs import Design
from handhold.odds.outlook import Outlook
from handhold.rules.rolls import Roll
from handhold.text.chat import Platform, render

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Document = dict[str, Any]

# Replies leave these out while they follow from other fields, so that editing ST or the preset still moves them.
DERIVED = ("hp", "thrust", "basic_lift", "modifier", "step_ft", "combat_step_ft", "combat_seconds", "descending")
_MOMENTS = ("created_at", "at")
_TOLD = ("result", "results", "digest", "climb", "menu", "items")


def as_fields(value: "DataclassInstance") -> Document:
    """A dataclass's fields, one level deep. The JSON encoder takes care of the levels below."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def fields_for(model: "type[DataclassInstance]", data: Document) -> Document:
    """The parts of a document that are fields of the dataclass `model`."""
    return {name: value for name, value in data.items() if name in model.__dataclass_fields__}


@cache
def described(model: type) -> dict[str, tuple[Any, ...]]:
    """The type and the description of each field that has both. Those are the fields that replies show."""
    hints = get_type_hints(model, include_extras=True)
    return {name: get_args(hint) for name, hint in hints.items() if get_origin(hint) is Annotated}


def show(value: object) -> Document:
    """Its described fields."""
    shown = {name: getattr(value, name) for name in described(cast(type, type(value)))}
    return shown | {name: f"{shown[name].isoformat(timespec='milliseconds')}Z" for name in _MOMENTS if name in shown}


def value_document(value: object) -> Document | None:
    """A climber or an obstacle."""
    if value is None:
        return None
    return {name: part for name, part in msgspec.to_builtins(value).items() if part is not None or name not in DERIVED}


def show_outlook(odds: Outlook) -> Document:
    plan = {"tactic": odds.tactic, "reserve": odds.reserve, "exposed_rounds": odds.exposed_rounds}
    return {"rounds": odds.horizon.rounds, **show(odds), **plan}


def show_climbers_odds(name: str | None, odds: Outlook, better: Outlook | None = None) -> Document:
    return {"name": name, **show_outlook(odds), "better": show_outlook(better) if better else None}


def show_design(design: Design, names: Iterable[str | None]) -> Document:
    results = [show_climbers_odds(*pair) for pair in zip(names, design.results, strict=True)]
    return as_fields(design) | {"obstacle": value_document(design.obstacle), "results": results}


def result_document(result: "DataclassInstance", summary: str, rolls: Sequence[Roll] = ()) -> Document:
    return {"summary": summary, **as_fields(result), "rolls": rolls}


def rendered(shown: Any, platforms: Sequence[Platform]) -> Any:
    """With a chat text for each platform beside a reply's summary, and beside that of each result or climb in it."""
    if isinstance(shown, list):
        return [rendered(each, platforms) for each in shown]
    if not isinstance(shown, dict):
        return shown
    is_menu = "choices" in shown  # whose summary is its climb's too
    added = {name: rendered(shown[name], platforms) for name in _TOLD if name in shown and not is_menu}
    if "summary" in shown:
        added["rendered"] = {platform: render(shown["summary"], platform) for platform in platforms}
    return shown | added
