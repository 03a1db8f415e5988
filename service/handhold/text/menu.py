"""A climb's choices as plain text."""

from collections.abc import Iterator, Mapping
from typing import Any


def menu_lines(shown: Mapping[str, Any]) -> Iterator[str]:
    """`shown` is the reply of a climb's choices. A choice's number is its place in that reply, from 1."""
    suggested = shown["suggested"] or {}
    yield shown["summary"]
    for number, choice in enumerate(shown["choices"], 1):
        form = choice["inputs"] or {"required": ()}
        asks = "".join(f" (asks: {form['properties'][name]['title']})" for name in form["required"])
        yield f"{number}. {choice['prefix']}{choice['label']}{asks}"
    for number, choice in enumerate(shown["choices"], 1):
        if choice["id"] == suggested.get("id"):
            yield f"Suggested: {number}. {suggested['why']}"
    yield from filter(None, [shown["why_none"], *shown["hints"]])
