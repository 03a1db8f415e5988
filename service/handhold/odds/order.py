"""The order in which a TGS party should climb."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handhold.odds.chances import as_chance
from handhold.rules.climb.checks import check_for, is_impossible
from handhold.rules.climb.party import AnyClimb, AnyMember, TgsClimb, TgsMember, is_tgs
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.rope import fixes_rope, on_rope
from handhold.rules.tgs.values import Check

_ROUNDING = 1e-13


@dataclass(frozen=True, slots=True)
class Prospect:
    """One climber's chance before a comrade's rope is up, and after."""

    alone: float
    roped: float
    brings_rope: bool

    @classmethod
    def of(cls, check: Check) -> "Prospect":
        return cls(assess(check).chance, assess(on_rope(check, True)).chance, fixes_rope(check.climber, True))

    @property
    def fixes(self) -> float:
        """The chance of putting up the first rope."""
        return self.alone if self.brings_rope else 0.0

    def chance(self, rope: float) -> float:
        return as_chance(self.alone + rope * (self.roped - self.alone))


def rope_chances(party: Sequence[Prospect]) -> Iterator[float]:
    """The chance that a rope is up when each one's turn comes."""
    no_rope = 1.0
    for prospect in party:
        yield 1 - no_rope
        no_rope *= 1 - prospect.fixes


def mean_up(party: Sequence[Prospect]) -> float:
    return math.fsum(prospect.chance(rope) for prospect, rope in zip(party, rope_chances(party), strict=True))


def all_up(party: Sequence[Prospect]) -> float:
    chance, rope = 1.0, False
    for prospect in party:
        chance *= prospect.roped if rope else prospect.alone
        rope = rope or prospect.brings_rope
    return chance


def best_order(party: Sequence[Prospect]) -> list[int]:
    """Of the orders that get most up on average, the one that follows the given order furthest."""
    # Swapping two neighbours changes nothing for the others, and pays exactly when it sorts them by this ratio.
    rest = sorted(range(len(party)), key=lambda index: _cost_of_leading(party[index]))
    most = mean_up([party[index] for index in rest])
    order: list[int] = []
    while rest:
        for candidate in sorted(rest):
            after = [index for index in rest if index != candidate]
            if mean_up([party[index] for index in (*order, candidate, *after)]) >= most - _ROUNDING:
                break
        else:
            candidate, *after = rest
        order.append(candidate)
        rest = after
    return order


def _cost_of_leading(prospect: Prospect) -> float:
    """What a climber gives up by going without a rope, for each rope that they put up."""
    return (prospect.roped - prospect.alone) / prospect.fixes if prospect.fixes else math.inf


def climbing_order(climb: TgsClimb) -> list[TgsMember]:
    """Those who have yet to get up, in the best order."""
    waiting = [member for member in climb.members if member.status == "climbing"]
    return [waiting[index] for index in best_order([Prospect.of(check_for(climb, member)) for member in waiting])]


def next_up(climb: AnyClimb) -> AnyMember | None:
    """In Cairn, the first in the best order who can get up as things stand. Otherwise, whoever has waited longest."""
    if not is_tgs(climb):
        return climb.next_up
    return next((member for member in climbing_order(climb) if not is_impossible(climb, member)), None)
