"""The rows of a .gcs file's lists: which of them are in effect, and their names and levels."""

import re

from handhold.sheets.node import Node
from handhold.sheets.texts import tidy

_BLANK = re.compile("@([^@]+)@")
# These bound the work on one text. No real one comes near either.
_LONGEST_TEXT = 300
_MOST_BLANKS = 5


def is_enabled(row: Node) -> bool:
    return not row["disabled"].flag()


def modifiers_of(row: Node) -> list[Node]:
    return [one for one in row["modifiers"].descend("children", only=is_enabled) if not is_container(one)]


def is_container(row: Node) -> bool:
    """Version 5 has no `type`, and begins a container's id with a capital."""
    if row.has("type"):
        return row["type"].text().endswith("_container")
    return row.has("children") or row["id"].text("")[:1].isupper()


def name_of(row: Node) -> str:
    return tidy(filled_in(row["description" if row.has("description") else "name"].text(""), row))


def filled_in(text: str, *rows: Node) -> str:
    """A library's row has blanks such as `@Skill@`, and a sheet keeps what was typed for them apart."""

    def typed(blank: re.Match[str]) -> str:
        answers = (row["replacements"][blank[1]] for row in rows)
        return next((answer.text()[:_LONGEST_TEXT] for answer in answers if not answer.absent), blank[0])

    return _BLANK.sub(typed, text[:_LONGEST_TEXT], _MOST_BLANKS)[:_LONGEST_TEXT]


def level_of(trait: Node) -> float:
    """Newer files also hold the level after other traits' bonuses to it."""
    level = trait["calc"]["current_level"]
    return (trait["levels"] if level.absent else level).number(default=0)
