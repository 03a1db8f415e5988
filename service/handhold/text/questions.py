"""What to ask before a choice is taken."""

from collections.abc import Sequence

from handhold.rules.climb.party import AnyMember
from handhold.text.party import health_words, name_of
from handhold.text.words import listed


def costs_a_go(waiting: Sequence[AnyMember]) -> str:
    return f"The clock will move on while {listed(map(name_of, waiting))} wait{'s' * (len(waiting) == 1)}. Go ahead?"


def plays_one_who_is_down(member: AnyMember) -> str:
    return f"{name_of(member)} is down, with {health_words(member)}. Play them all the same?"
