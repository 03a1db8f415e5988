"""A place in a JSON document, which gives its value as the type asked for or refuses by its path."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from handhold.rules.refusals import Invalid
from handhold.sheets.texts import brief, quoted

# Far above any real sheet. It bounds the work that a file of nothing but rows can cause.
MOST_ROWS = 10_000

_ABSENT = object()
_WHOLE = re.compile(r"\s*([-+]?[0-9]{1,9})(?:\.0+)?\s*")
_DECIMAL = re.compile(r"\s*[-+]?[0-9]{1,9}(?:\.[0-9]{1,30})?\s*")
_LARGEST = 999_999_999
_STEPS_SHOWN = 12


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A default stands in only for a key that is absent. A null is a wrong value, unless `optional` allows it."""

    value: object
    parent: "Node | None" = None
    key: str | int = ""

    def __getitem__(self, key: str) -> "Node":
        members = {} if self.absent else self.value
        if not isinstance(members, dict):
            raise self.refuse("an object")
        return Node(members.get(key, _ABSENT), self, key)

    def has(self, *keys: str) -> bool:
        """Whether this is an object with any of these keys. Never refuses, so it can try a shape."""
        return isinstance(self.value, dict) and any(key in self.value for key in keys)

    @property
    def absent(self) -> bool:
        return self.value is _ABSENT

    def optional(self) -> "Node":
        """For a form's field, which is saved as null or as no text when left blank."""
        return Node(_ABSENT, self.parent, self.key) if self.value in (None, "") else self

    def text(self, default: str | None = None) -> str:
        value = default if self.absent else self.value
        if not isinstance(value, str):
            raise self.refuse("text")
        return value

    def flag(self) -> bool:
        if not self.absent and not isinstance(self.value, bool):
            raise self.refuse("true or false")
        return self.value is True

    def whole(self, least: int = -_LARGEST, most: int = _LARGEST, default: int | None = None) -> int:
        """Foundry and Kettlewright save the same field as a number or as text."""
        value = default if self.absent else self.value
        if isinstance(value, str) and (match := _WHOLE.fullmatch(value)):
            value = int(match[1])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise self.refuse("a whole number" + (f" from {least:,} to {most:,}" if most < _LARGEST else ""))
        return value

    def number(self, least: int = -_LARGEST, most: int = _LARGEST, default: int | None = None) -> float:
        value = default if self.absent else self.value
        if isinstance(value, str) and _DECIMAL.fullmatch(value):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            raise self.refuse("a number" + (f" from {least:,} to {most:,}" if most < _LARGEST else ""))
        return value

    def rows(self, *, required: bool = False, most: int = MOST_ROWS) -> list["Node"]:
        if self.absent and not required:
            return []
        if not isinstance(self.value, list) or len(self.value) > most:
            raise self.refuse(f"a list of at most {most:,} rows")
        return [Node(value, self, place) for place, value in enumerate(self.value)]

    def keyed_rows(self) -> list["Node"]:
        """Foundry's GURPS system keeps a list as an object keyed "00000", "00001" and so on."""
        if not isinstance(self.value, dict):
            return self.rows()
        if len(self.value) > MOST_ROWS:
            raise self.refuse(f"a list of at most {MOST_ROWS:,} rows")
        return [Node(value, self, key) for key, value in self.value.items()]

    def descend(self, *keys: str, only: Callable[["Node"], bool] | None = None) -> Iterator["Node"]:
        """Every row of a list, and of the lists under these keys of each row, at any depth.

        A row that `only` does not accept is left out, with everything inside it.
        """
        waiting, seen = self.keyed_rows(), 0
        while waiting:
            row, seen = waiting.pop(), seen + 1
            if seen + len(waiting) > MOST_ROWS:
                raise self.refuse(f"a list of at most {MOST_ROWS:,} rows, with those inside them")
            if only is not None and not only(row):
                continue
            yield row
            for key in keys:
                waiting += row[key].keyed_rows()

    def refuse(self, wanted: str) -> Invalid:
        detail = (
            f"In the sheet, {self.path} should be {wanted}, but is {self._found()}. "
            "Put it right in the program that made the sheet, and save or export it again."
        )
        return Invalid.at(self.path, "bad_sheet", detail)

    @property
    def path(self) -> str:
        steps, node = [], self
        while node.parent is not None:
            steps.append(f"[{node.key}]" if isinstance(node.key, int) else f".{brief(node.key)}")
            node = node.parent
        if len(steps) > _STEPS_SHOWN:
            steps[_STEPS_SHOWN // 2 : -_STEPS_SHOWN // 2] = ["\u2026"]
        return "".join(reversed(steps)).removeprefix(".")

    def _found(self) -> str:
        match self.value:
            case None:
                return "null"
            case str(text):
                return quoted(text)
            case int() | float():
                return brief(str(self.value).lower())
            case list(rows):
                return f"a list of {len(rows):,}"
            case dict():
                return "an object"
        return "missing"
