"""New ids for everything in an export, so that a copy can stand beside its original."""

from collections.abc import Iterator
from typing import Any

from handhold.play.records import new_id

_IDS = frozenset({"id", "climb_id", "obstacle_id", "character_id"})
# What people wrote stays as it is, even where it is the same as an id. A seed that changed would roll other dice.
_TEXTS = frozenset(
    {"name", "external_id", "channel", "seed", "actor", "started_by", "entered_by", "reason", "code", "text", "summary"}
) | {"threat", "names"}


class NewIds:
    """An id is known by the field that introduces it, and is then replaced wherever it stands."""

    def __init__(self) -> None:
        self._new: dict[str, str] = {}

    def given_to(self, item: Any) -> Any:
        for old in _ids_in(item):
            if old not in self._new:
                self._new[old] = new_id()
        return self._replaced(item)

    def _replaced(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: inner if key in _TEXTS else self._replaced(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self._replaced(inner) for inner in value]
        return self._new.get(value, value)


def _ids_in(value: Any) -> Iterator[str]:
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from _ids_in(inner)
        elif key in _IDS and isinstance(inner, str):
            yield inner
