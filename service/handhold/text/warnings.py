"""What is wrong with a climber's odds."""

from handhold.odds.outlook import Outlook
from handhold.rules.climb.party import AnyMember
from handhold.rules.tgs.values import TgsClimber
from handhold.text.odds import ALMOST_NEVER, in_time, rough_percent
from handhold.text.party import health_words, name_of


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
