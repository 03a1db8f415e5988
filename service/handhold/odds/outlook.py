"""A climber's chances in either game, and the time that they are over."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from handhold.rules.climb.clock import goes_left
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp
from handhold.rules.cp.tactics import Tactic

HOPELESS_CHANCE = 0.05
FAIR_CHANCE = 0.5
SURE_CHANCE = 0.9
# What a pace, a move or a preparation must gain to be worth a button, and a new plan to be worth advising.
WORTHWHILE = 0.03
PATIENT_ROUNDS = 60
TEDIOUS_ROUNDS = 30
# A way that takes 30 rounds on average leaves about this share of climbers still on it after 60.
_TEDIOUS_SHARE = 0.15
# A summary shows tenths of a percent, and a smaller gain is no reason to risk more falls.
_WORTH_SAYING = 0.001


@dataclass(frozen=True, slots=True)
class Horizon:
    rounds: int = PATIENT_ROUNDS
    is_timed: bool = False  # by a threat, so that one who has not finished by then is too late
    pursuit: int = 0  # In so many of the last rounds, the threat is on the route.
    need: int = 0  # the further rounds that are kept for the rest of the party


PATIENT = Horizon()


@dataclass(frozen=True, slots=True)
class Outlook:
    horizon: Horizon
    finished: Annotated[float, "The chance of reaching the end in time."]
    fell: Annotated[float, "The chance of falling first."]
    unfinished: Annotated[float, "The chance of neither, which against a clock is that of being too late."]
    mean_rounds: Annotated[float | None, "Given a finish."]
    fall_damage: Annotated[float | None, "The mean damage of a fall. Null if there can be none."]
    grave_fall: float  # the chance of a fall that on average does all the HP or STR that they have left
    # In GURPS:
    exposed_rounds: float = 0.0  # on average, those that end with the climber off firm footing
    tactic: Tactic = "bank"
    reserve: int = 1
    on_rope: bool = False

    @property
    def is_hopeless(self) -> bool:
        return self.finished < HOPELESS_CHANCE

    @property
    def is_tedious(self) -> bool:
        drags_on = self.horizon == PATIENT and self.unfinished > _TEDIOUS_SHARE
        return drags_on or (self.mean_rounds or 0) > TEDIOUS_ROUNDS

    def is_reckless(self, health: int) -> bool:
        """Likelier to fall than to finish, and to be badly hurt by it."""
        return self.fell > self.finished and 3 * (self.fall_damage or 0) >= health


def own_horizon(climb: AnyClimb, member: AnyMember) -> Horizon:
    """Until the threat has reached them, wherever they are."""
    left, pursuit = goes_left(climb, member), climb.defaults.pursuit if is_cp(climb) else 0
    return PATIENT if left is None else Horizon(max(1, left + pursuit), True, pursuit)


def horizon_for_the_party(climb: AnyClimb, lead: AnyMember, need: int) -> Horizon | None:
    """The others wait at the start, so a pursuit gives their lead no more time. None if there is not enough."""
    rounds = (goes_left(climb, lead) or 0) - need
    return Horizon(rounds, True, need=need) if need and rounds > 0 else None


def best_of(outlooks: Sequence[Outlook]) -> Outlook:
    """Most finishes, then fewest falls, then the first."""
    most = max(each.finished for each in outlooks)
    outlooks = [each for each in outlooks if _level(each.finished, most)]
    fewest = min(each.fell for each in outlooks)
    return next(each for each in outlooks if _level(each.fell, fewest))


def better_than(own: Outlook, others: Sequence[Outlook]) -> Outlook | None:
    # Staying on the ground never falls, but it is no way to do better at a climb.
    hopeful = [each for each in others if each.finished > _WORTH_SAYING]
    if not hopeful:
        return None
    best = best_of([own, *sorted(hopeful, key=lambda each: each.tactic != own.tactic)])
    return best if max(best.finished - own.finished, own.fell - best.fell) > _WORTH_SAYING else None


def _level(one: float, other: float) -> bool:
    """Equal but for rounding."""
    return math.isclose(one, other, rel_tol=1e-11, abs_tol=1e-30)
