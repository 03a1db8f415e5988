"""Bytes into a document that is safe to validate, echo and store."""

import json
import math
import re
from collections import Counter
from typing import Any

from handhold import limits
from handhold.rules.refusals import Unreadable

# PostgreSQL cannot store a NUL, and half of a surrogate pair is not text in any encoding.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def parse(raw: bytes) -> Any:
    try:
        document = json.loads(raw, object_pairs_hook=_object)
    except (ValueError, RecursionError) as error:
        raise _unreadable(f"cannot be read as JSON: {error}.") from None
    _check(document, 0)
    return document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document = dict(pairs)
    if len(document) < len(pairs):
        [(twice, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _unreadable(f"gives {twice[: limits.CODE]!a} twice in one object.")
    return document


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise _unreadable("holds a NUL character or half of a surrogate pair.")
    elif isinstance(value, dict | list):
        if depth == limits.NESTING:
            raise _unreadable(f"is nested more than {limits.NESTING} deep.")
        for inner in ("".join(value), *value.values()) if isinstance(value, dict) else value:
            if type(inner) is not int:
                _check(inner, depth + 1)
    elif isinstance(value, float) and not math.isfinite(value):
        raise _unreadable("holds NaN or an infinite number, which JSON does not allow.")


def _unreadable(fault: str) -> Unreadable:
    return Unreadable("unreadable", f"The body {fault}")
