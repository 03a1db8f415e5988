"""The odds of a TGS party, and the order in which it should climb."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from handhold.odds.dice import as_chance
from handhold.odds.tgs.checks import Combination, Improvement, Prospect, combined, failures, improvements
from handhold.rules.climb.checks import check_for, is_impossible
from handhold.rules.climb.party import AnyClimb, AnyMember, TgsClimb, TgsMember, is_tgs
from handhold.rules.climb.wounds import is_down
from handhold.rules.tgs.check import D6, Cost
from handhold.rules.tgs.elements import Assessment, assess
from handhold.rules.tgs.rope import on_rope
from handhold.rules.tgs.values import Check, Row

# Each climber takes a millisecond or more of pure Python, which holds up every other request in the process.
HEAVY_PARTY = 8
_ROUNDING = 1e-13


@dataclass(frozen=True, slots=True)
class ConsequenceChance(Cost):
    chance: Annotated[float, "Of suffering this row."] = 0


@dataclass(frozen=True, slots=True)
class ClimberOdds(Assessment):
    """The verdicts are those without a comrade's rope. The chances count the rope that may be up by then."""

    name: Annotated[str | None, "The climber's name."]
    not_attempted: Annotated[float, "The chance that the climb is impossible for them."]
    consequences: Annotated[tuple[ConsequenceChance, ...], "What a failure may cost."]
    improvements: Annotated[tuple[Improvement, ...], "Single changes that help, best first."]
    combined: Annotated[tuple[Combination, ...], "If no single change helps, the smallest sets that do."] = ()


@dataclass(frozen=True, slots=True)
class BestOrder:
    order: Annotated[tuple[int, ...], "Indexes into `results`, the leader first."]
    names: Annotated[tuple[str | None, ...], "The same, by name."]
    all_up: Annotated[float, "The chance that everyone gets up."]
    mean_up: Annotated[float, "How many get up, on average."]


@dataclass(frozen=True, slots=True)
class TgsOdds:
    results: Annotated[tuple[ClimberOdds, ...], "Each climber's odds, in the order given."]
    all_up: Annotated[float, "The chance that everyone gets up."]
    mean_up: Annotated[float, "How many get up, on average."]
    best_order: Annotated[BestOrder, "The order that gets most up."]


def tgs_odds(checks: Sequence[Check]) -> TgsOdds:
    party = [Prospect.of(check) for check in checks]
    results = tuple(_climber_odds(*pair) for pair in zip(checks, rope_chances(party), strict=True))
    order = tuple(best_order(party))
    reordered = [party[index] for index in order]
    best = BestOrder(order, tuple(results[index].name for index in order), all_up(reordered), mean_up(reordered))
    return TgsOdds(results, all_up(party), mean_up(party), best)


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
    waiting = [member for member in climb.members if member.status == "climbing" and not is_down(member)]
    return [waiting[index] for index in best_order([Prospect.of(check_for(climb, member)) for member in waiting])]


def next_up(climb: AnyClimb) -> AnyMember | None:
    """In Cairn, the first in the best order who can get up as things stand. Otherwise, whoever has waited longest."""
    if not is_tgs(climb):
        return climb.next_up
    return next((member for member in climbing_order(climb) if not is_impossible(climb, member)), None)


def _climber_odds(check: Check, rope: float) -> ClimberOdds:
    not_attempted = 0.0
    rows: dict[Row, float] = defaultdict(float)
    for rope_fixed, share in ((False, 1 - rope), (True, rope)):
        made = on_rope(check, rope_fixed)
        if assess(made).resolution == "impossible":
            not_attempted += share
        for row in failures(made) if share else ():
            rows[row] += share / len(D6.sums)
    alone, single = assess(check), improvements(check, rope)
    return ClimberOdds(
        name=check.climber.name,
        elements=alone.elements,
        resolution=alone.resolution,
        target=alone.target,
        chance=Prospect.of(check).chance(rope),
        not_attempted=as_chance(not_attempted),
        consequences=tuple(
            ConsequenceChance(r.code, r.text, r.dice, r.ends_climb, r.slots_filled, p) for r, p in rows.items()
        ),
        improvements=single,
        combined=() if single else combined(check, rope),
    )
