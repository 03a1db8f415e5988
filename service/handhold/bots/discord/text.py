"""Text for Discord, where the service has not already rendered it."""

import re

from discord.utils import escape_markdown, escape_mentions

MESSAGE = 2_000
DESCRIPTION = 4_096
FIELD = 1_024
LABEL = 80
CHOICE = 100
TITLE = 45
SHORT_NAME = 24
MOST_OPTIONS = 25

# discord.py leaves addresses, emoji codes and most <...> forms live, and escapes only the first masked link in a line.
_BEFORE_GAP = re.compile(r"<|\](?=\()|:(?=\S)|\.(?=[a-z]{2,}/)", re.IGNORECASE)


def escape(text: str) -> str:
    """It at most doubles the length."""
    return escape_mentions(escape_markdown(_BEFORE_GAP.sub("\\g<0>\u200b", text), ignore_links=False))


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
