"""Small turns of phrase that every summary needs."""

import re
from collections.abc import Iterable
from functools import lru_cache

GAMES = {"cp": "GURPS", "tgs": "Cairn"}
# Line breaks would forge a line of working, and other control characters act on terminals.
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")


def plain(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


@lru_cache(maxsize=256)
def called(name: str | None, fallback: str = "The climber") -> str:
    return plain(name or "") or fallback


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def duration(seconds: int) -> str:
    hours, rest = divmod(seconds, 3600)
    units = ((hours, "hour"), (rest // 60, "minute"), (rest % 60, "second"))
    return " ".join(count(number, unit) for number, unit in units if number) or "no time"


def listed(items: Iterable[str], joined_by: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joined_by} {last}" if rest else last


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def sentence(words: str) -> str:
    """With a capital and a full stop, unless it has its own ending."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?")) else ".")


def lowered(sentence: str) -> str:
    """To go inside another sentence. An opening in capitals, such as STR, stays as it is."""
    return (sentence[:1].lower() if sentence[1:2].islower() else sentence[:1]) + sentence[1:].removesuffix(".")
