"""What is wrong with a climber's odds, and what would help."""

from dataclasses import dataclass
from typing import Literal

from handhold.odds.outlook import Outlook
from handhold.rules.climb.party import AnyMember, CpClimb, CpMember
from handhold.rules.tgs.values import TgsClimber
from handhold.text.odds import ALMOST_NEVER, in_time, rough_percent
from handhold.text.scenes import hauled
from handhold.text.standings import health_words, name_of
from handhold.text.words import listed


def hopeless(member: AnyMember, odds: Outlook) -> str:
    if isinstance(member.climber, TgsClimber) and not odds.finished:
        return f"{name_of(member)} cannot make this climb as things stand."
    if odds.finished < ALMOST_NEVER:
        return f"{name_of(member)} almost never finishes {in_time(odds)}."
    return f"{name_of(member)} finishes {in_time(odds)} only {rough_percent(odds.finished)} of the time."


def dangerous(member: AnyMember, odds: Outlook) -> str:
    falls = (
        f"{name_of(member)} falls {rough_percent(odds.fell)} of the time, for about {odds.fall_damage or 0:,.0f} damage"
    )
    return f"{falls}, and has {health_words(member)}."


def slow(member: AnyMember, odds: Outlook) -> str:
    return f"{name_of(member)} takes {odds.mean_rounds:,.0f} rounds on average to finish."


def setback(member: AnyMember, before: Outlook, after: Outlook) -> str:
    chances = f"from {rough_percent(before.finished)} to {rough_percent(after.finished)}"
    return f"That cuts {name_of(member)}'s chance of finishing {chances}."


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
