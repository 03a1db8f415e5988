"""Text for Discord, where the service has not already rendered it."""

import re

MESSAGE = 2_000
DESCRIPTION = 4_096
LABEL = 80
CHOICE = 100
TITLE = 45
SHORT_NAME = 24
MOST_OPTIONS = 25

_MARKDOWN = re.compile(r"[\\*_~|`\[\]<]|^[>#+-]", re.MULTILINE)
_BEFORE_GAP = re.compile(r"[@<]|:(?=\S)|\.(?=[a-z]{2,}/)", re.IGNORECASE)


def escape(text: str) -> str:
    """A backslash stops Markdown. A zero-width space stops a mention, a link or an emoji code."""
    return _BEFORE_GAP.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", text))


def length(text: str) -> int:
    """An emoji is counted as two, which is the stricter way to read Discord's limits."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    """As one line."""
    line = " ".join(text.split()) or "\u2026"
    if length(line) <= limit:
        return line
    return line.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "\u2026"


def fit(*parts: str, limit: int = MESSAGE) -> str:
    """Joins the parts, and drops whole lines from the end, so that no escape is cut in half."""
    lines = "\n".join(part for part in parts if part).split("\n")
    if length(whole := "\n".join(lines)) <= limit:
        return whole
    while length(cut := "\n".join([*lines, "\u2026"])) > limit:
        lines.pop()
    return cut
