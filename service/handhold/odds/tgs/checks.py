"""One climber's checks: their chance with a rope and without, how it goes until it is settled, and what would help."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import combinations
from typing import Annotated

from handhold.odds.dice import as_chance, mean_total, through, totals
from handhold.odds.outlook import Horizon, Outlook
from handhold.rules.tgs.changes import Change, changed
from handhold.rules.tgs.check import D6, damage_dice, margin_of_failure
from handhold.rules.tgs.elements import LIGHT_LOAD_SLOTS, assess
from handhold.rules.tgs.rope import fixes_rope, on_rope
from handhold.rules.tgs.values import Check, Row, TgsClimber

_NEGLIGIBLE = 1e-12
# Only a table of consequences that wears down a huge STR a little at a time can lead to this many.
_MOST_STATES = 5_000
_TEXTS: dict[Change, str] = {
    "stop_hurrying": "stop hurrying",
    "drop_pack": f"drop the pack (leaving {LIGHT_LOAD_SLOTS} slots empty)",
    "shed_armor": "shed the heavy armour",
    "light_lantern": "light a lantern",
    "take_rope": "take a rope that is fixed above",
    "get_gear": "get climbing gear",
    "wait_for_daylight": "wait for daylight",
}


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


def failures(check: Check) -> Iterator[Row]:
    """The row for each face of the d6 that fails, mildest first."""
    target = assess(check).target
    margins = (margin_of_failure(face, target) for face in reversed(D6.sums)) if target else ()
    return (check.row_for(margin) for margin in margins if margin)


@lru_cache(maxsize=1024)
def tries(check: Check, horizon: Horizon, unhurried: bool = False, slows_again: bool = False) -> Outlook | None:
    """Fatigue and damage count in each later check. None if it is too much work.

    `unhurried` is for the first. One who `slows_again` spends a go on that whenever a hurried check is impossible.
    """
    trying, seen = {(check.climber, unhurried): 1.0}, 0
    finished = fell = stuck = rounds = damage = grave = 0.0
    for number in range(1, horizon.rounds + 1):
        later: dict[tuple[TgsClimber, bool], float] = defaultdict(float)
        for (climber, is_calm), chance in trying.items():
            made = replace(check, climber=climber, hurried=check.hurried and not is_calm)
            success, face = assess(made).chance if climber.strength else 0, chance / len(D6.sums)
            finished, rounds = finished + chance * success, rounds + chance * success * number
            if not success and slows_again and made.hurried:
                later[climber, True] += chance
            elif not success:
                stuck += chance
            for row in failures(made) if success else ():
                if row.ends_climb:
                    harm = _fall_damage(climber, row)
                    fell, damage, grave = fell + face, damage + face * harm, grave + face * (harm >= climber.strength)
                    continue
                for hurt, share in _after(climber, row):
                    later[hurt, False] += face * share
                    if (seen := seen + 1) > _MOST_STATES:
                        return None
        if sum((trying := later).values()) < _NEGLIGIBLE:
            break
    chances = as_chance(finished), as_chance(fell), as_chance(stuck + sum(trying.values()))
    return Outlook(horizon, *chances, rounds / finished if finished else None, damage / fell if fell else None, grave)


def _fall_damage(climber: TgsClimber, row: Row) -> float:
    """Being lost to the drop counts as all their STR."""
    dice = damage_dice(row)
    return climber.strength if row.code == "deadly_fall" else mean_total(dice) if dice else 0


def _after(climber: TgsClimber, row: Row) -> Iterator[tuple[TgsClimber, float]]:
    dice, tired = damage_dice(row), climber.fatigued(row.slots_filled)
    strengths = through(lambda lost: max(0, climber.strength - lost), totals(dice) if dice else {0: 1.0})
    return ((replace(tired, strength=strength), share) for strength, share in strengths.items())


@dataclass(frozen=True, slots=True)
class Improvement:
    code: Annotated[Change, "For programs."]
    text: Annotated[str, "The one change to make."]
    chance: Annotated[float, "Of getting up after it."]
    gain: Annotated[float, "How much higher that is."]


@dataclass(frozen=True, slots=True)
class Combination:
    codes: Annotated[tuple[Change, ...], "For programs."]
    text: Annotated[str, "The changes to make."]
    chance: Annotated[float, "Of getting up after all of them."]
    gain: Annotated[float, "How much higher that is."]


def improvements(check: Check, rope: float) -> tuple[Improvement, ...]:
    """Best first. `rope` is the chance that a comrade's rope is up anyway."""
    return tuple(Improvement(each.codes[0], each.text, each.chance, each.gain) for each in _helpful(check, rope, 1))


def combined(check: Check, rope: float) -> tuple[Combination, ...]:
    """The smallest sets of two or more changes that help, best first. Ask only when no single change does."""
    if Prospect.of(check).chance(rope) == 1:
        return ()
    return next((found for size in range(2, len(_TEXTS) + 1) if (found := _helpful(check, rope, size))), ())


def best_help(check: Check) -> Combination | None:
    """The best change, or failing that the best set of them, with no count on a comrade's rope."""
    return next(iter(_helpful(check, 0, 1) or combined(check, 0)), None)


def _helpful(check: Check, rope: float, size: int) -> tuple[Combination, ...]:
    now, helpful = Prospect.of(check).chance(rope), []
    for codes in combinations([code for code in _TEXTS if changed(check, code) != check], size):
        chance = Prospect.of(reduce(changed, codes, check)).chance(rope)
        if chance > now + 1e-12:
            *rest, last = (_TEXTS[code] for code in codes)
            text = f"{', '.join(rest)} and {last}" if rest else last
            helpful.append(Combination(codes, f"{text.capitalize()}.", chance, chance - now))
    return tuple(sorted(helpful, key=lambda each: -round(each.gain, 12)))
