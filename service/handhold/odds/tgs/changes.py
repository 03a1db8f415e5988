"""The changes that would help a TGS climber."""

from dataclasses import dataclass
from functools import reduce
from itertools import combinations

from handhold.odds.tgs.checks import Prospect
from handhold.rules.tgs.changes import Change, changed
from handhold.rules.tgs.elements import LIGHT_LOAD_SLOTS
from handhold.rules.tgs.values import Check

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
class Improvement:
    code: Change
    text: str
    chance: float
    gain: float


@dataclass(frozen=True, slots=True)
class Combination:
    codes: tuple[Change, ...]
    text: str
    chance: float
    gain: float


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
