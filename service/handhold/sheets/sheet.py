"""What a character file gives, whatever its format."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from handhold import limits
from handhold.rules.cp.climber import CpClimber
from handhold.rules.tgs.values import TgsClimber
from handhold.sheets.node import Node
from handhold.sheets.texts import tidy

SheetFormat = Literal["gcs", "foundry-gurps", "foundry-cairn", "kettlewright", "gca5"]

# The file could not tell the value.
_GUESSES = (
    "name_missing",
    "default_skill",
    "level_as_written",
    "hp_from_st",
    "thrust_from_st",
    "encumbrance_unmarked",
    "score_from_maximum",
    "guessed_from_name",
    "none_recognised",
)
# The file told it, and there is something to know about it.
_REMARKS = (
    "name_cut",
    "taken_for_climbing",
    "trait_bonus",
    "trait",
    "injured",
    "tired",
    "encumbrance_assumed",
    "other_attribute",
    "lighter_for_skills",
    "encumbrance_doubtful",
    "encumbrance_from_gear",
    "level_raised",
    "item_bonus",
    "capacity_assumed",
    "unclear_item",
    "gold",
    "npc_items",
    "kept",
    "replaced",
)
NOTE_CODES = _GUESSES + _REMARKS


@dataclass(frozen=True, slots=True)
class Note:
    field: Annotated[str, "The climber's field that it is about."]
    code: Annotated[str, "For programs."]
    text: Annotated[str, "What was guessed and from what, or what an update did."]


@dataclass(frozen=True, slots=True)
class Sheet:
    format: SheetFormat
    name: str | None
    cp: CpClimber | None = None
    tgs: TgsClimber | None = None
    notes: tuple[Note, ...] = ()
    # Fields that the file leaves blank too often to be worth a note. As with a guess, a stored value is better.
    untold: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def guessed(self) -> frozenset[str]:
        """The climber's fields that the file could not tell, for which a stored value is better than this one."""
        fields = frozenset(note.field for note in self.notes if note.code in _GUESSES)
        # A level means nothing apart from the attribute that it is based on.
        return fields | {"climbing_based_on"} if "climbing" in fields else fields


def read_name(node: Node, notes: list[Note]) -> str | None:
    name = tidy(node.optional().text(""))
    if not name:
        notes.append(Note("name", "name_missing", "The sheet has no name."))
    elif len(name) > limits.NAME:
        notes.append(Note("name", "name_cut", f"The name was cut to {limits.NAME} characters."))
    return name[: limits.NAME].rstrip() or None
