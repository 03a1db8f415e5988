"""One thing that the suggestion might be."""

from collections.abc import Sequence
from dataclasses import dataclass

from handhold.play.order import choice_id
from handhold.rules.climb.party import AnyMember


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    why: str
    fast_forwards: Sequence[AnyMember] = ()  # those for whom it plays more than one round


def step(action: str, member: AnyMember, why: str, key: str = "") -> Step:
    return Step(choice_id(action, member.character_id, key), why)
