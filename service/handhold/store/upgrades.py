"""Bringing stored JSON from one format to the next. A new field with a default needs no rewriting."""

from collections.abc import Callable
from typing import Literal

from handhold.play.documents import Document

Kind = Literal["value", "climb", "before", "result"]

# What a missing field meant in formats 1 to 3, where today's default is another.
_OLD_DEFAULTS = {"tactic": "inflict", "has_rope": False, "rope_holds": False, "uses_luck": False}
_OLD_PLAN = {"advised": False}
_OLD_DEADLINE = 60


def _to_format_4(kind: Kind, document: Document) -> Document:
    if kind == "value":
        return _with_scale(document)
    if kind == "result":
        return document
    members = [each | {"defaults": _OLD_PLAN | each.get("defaults", {})} for each in document.get("members", [])]
    parts: Document = {"bad_luck": [document["bad_luck"]] if document.get("bad_luck") else []}
    if document.get("obstacle") is not None:
        parts["obstacle"] = _with_scale(document["obstacle"])
    if document.get("defaults") is not None:
        deadline = document["defaults"].get("deadline")
        parts["defaults"] = (
            _OLD_DEFAULTS | document["defaults"] | {"deadline": None if deadline == _OLD_DEADLINE else deadline}
        )
    if kind == "climb":
        return document | parts | {"members": members, "starting_plan": _OLD_PLAN | document.get("starting_plan", {})}
    # An undo's `line_ft` was 0 for no line, and null for no change.
    if document.get("line_ft") is not None:
        parts["line_ft"] = 0 if document.get("line_at_start") else document["line_ft"] or None
    return {"members": members, "parts": parts, "newcomer_id": document.get("newcomer_id")}


def _with_scale(value: Document) -> Document:
    """Only a CP obstacle has a `ground`. In format 1 it had no scale, which now means one that suits its height."""
    return {"scale": 1} | value if "ground" in value else value


# By the format that each starts from.
UPGRADES: dict[int, Callable[[Kind, Document], Document]] = {
    1: lambda _kind, document: document,
    # A climber's `damage` comes from a whole log, and so is filled in by `damage.py` or a migration.
    2: lambda _kind, document: document,
    3: _to_format_4,
}
