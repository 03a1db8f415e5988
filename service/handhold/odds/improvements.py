"""The changes that would help a TGS climber."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations
from typing import Literal

from handhold.odds.order import Prospect
from handhold.rules.tgs.elements import LIGHT_LOAD_SLOTS
from handhold.rules.tgs.rope import on_rope
from handhold.rules.tgs.values import Check

Change = Literal[
    "stop_hurrying", "drop_pack", "shed_armor", "light_lantern", "take_rope", "get_gear", "wait_for_daylight"
]
# Those that are easiest to make come first, and so win ties.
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


def changed(check: Check, change: Change) -> Check:
    climber, obstacle = check.climber, check.obstacle
    match change:
        case "stop_hurrying":
            return replace(check, hurried=False)
        case "drop_pack":
            return replace(check, climber=replace(climber, empty_slots=max(climber.empty_slots, LIGHT_LOAD_SLOTS)))
        case "shed_armor":
            return replace(check, climber=replace(climber, heavy_armor=False))
        case "light_lantern":
            return replace(check, obstacle=replace(obstacle, light="normal")) if obstacle.light == "dark" else check
        case "take_rope":
            return on_rope(check, True)
        case "get_gear":
            return replace(check, climber=replace(climber, climbing_gear=True))
        case "wait_for_daylight":
            return replace(check, obstacle=replace(obstacle, light="daylight"))
