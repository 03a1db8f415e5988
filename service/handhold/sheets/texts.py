"""Text from a file, made fit to store and to show."""

import re

_LONGEST_QUOTE = 60

# PostgreSQL stores neither NUL nor half of a surrogate pair.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def tidy(text: str) -> str:
    return _SURROGATE.sub("\ufffd", _BLANKS.sub(" ", text)).strip()


def brief(text: str) -> str:
    return tidy(text[:_LONGEST_QUOTE]) + ("\u2026" if len(text) > _LONGEST_QUOTE else "")


def quoted(text: str) -> str:
    return f"'{brief(text)}'"
