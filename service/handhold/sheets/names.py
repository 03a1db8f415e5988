"""A character's name, which every format may lack."""

from handhold import limits
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note
from handhold.sheets.texts import tidy


def read_name(node: Node, notes: list[Note]) -> str | None:
    name = tidy(node.optional().text(""))
    if not name:
        notes.append(Note("name", "name_missing", "The sheet has no name."))
    elif len(name) > limits.NAME:
        notes.append(Note("name", "name_cut", f"The name was cut to {limits.NAME} characters."))
    return name[: limits.NAME].rstrip() or None
