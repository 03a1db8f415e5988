"""What would help a climber, in words."""

from dataclasses import dataclass
from typing import Literal

from handhold.rules.climb.party import CpClimb, CpMember
from handhold.text.party import name_of
from handhold.text.scenes import hauled
from handhold.text.words import listed

Way = Literal["steady", "rope", "haul"]
Ruling = Literal["give_a_rope", "more_time", "end_combat", "bank", "scale", "easier"]

_RULINGS: dict[Ruling, str] = {
    "give_a_rope": "give the party a rope",
    "more_time": "allow more time",
    "end_combat": "end combat time",
    "bank": "have the obstacle bank its points",
    "scale": "raise the scale",
    "easier": "make the surface easier",
}


@dataclass(frozen=True, slots=True)
class Remedy:
    ways: tuple[Way, ...] = ()  # that the table can take
    fixer: CpMember | None = None  # who must first fix a line
    rulings: tuple[Ruling, ...] = ()  # that only the GM can make


def remedy_line(climb: CpClimb, member: CpMember, remedy: Remedy) -> str:
    if not remedy.ways:
        rulings = listed((_RULINGS[each] for each in remedy.rulings), "or")
        return f"It would help to {rulings}." if rulings else "They can never pay for a step, so only a haul would do."
    words = {"steady": "do better at a steady pace", "rope": "take the rope", "haul": f"be {hauled(climb)}"}
    ways = listed((words[each] for each in remedy.ways), "or")
    if remedy.fixer is None:
        return f"They can {ways}."
    if remedy.fixer == member:
        return f"They can fix a line, and then {ways}."
    return f"Once {name_of(remedy.fixer)} has fixed a line at the top, {name_of(member)} can {ways}."
