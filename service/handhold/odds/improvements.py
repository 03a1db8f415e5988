"""The single changes that would help a TGS climber."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from handhold.odds.order import Prospect
from handhold.rules.tgs.elements import LIGHT_LOAD_SLOTS
from handhold.rules.tgs.rope import on_rope
from handhold.rules.tgs.values import Check

Change = Literal[
    "stop_hurrying", "drop_pack", "shed_armor", "light_lantern", "take_rope", "get_gear", "wait_for_daylight"
]


@dataclass(frozen=True, slots=True)
class Improvement:
    code: Change
    text: str
    chance: float
    gain: float


def improvements(check: Check, rope: float) -> tuple[Improvement, ...]:
    """Best first. `rope` is the chance that a comrade's rope is up anyway."""
    now = Prospect.of(check).chance(rope)
    tried = ((code, text, Prospect.of(changed).chance(rope)) for code, text, changed in _changes(check))
    helpful = [Improvement(code, text, chance, chance - now) for code, text, chance in tried if chance > now + 1e-12]
    return tuple(sorted(helpful, key=lambda each: -round(each.gain, 12)))


def _changes(check: Check) -> Iterator[tuple[Change, str, Check]]:
    """Those that are easiest to make come first, and so win ties."""
    climber, obstacle = check.climber, check.obstacle
    yield "stop_hurrying", "Stop hurrying.", replace(check, hurried=False)
    unladen = replace(climber, empty_slots=max(climber.empty_slots, LIGHT_LOAD_SLOTS))
    yield "drop_pack", f"Drop the pack, to leave {LIGHT_LOAD_SLOTS} slots empty.", replace(check, climber=unladen)
    yield "shed_armor", "Shed the heavy armour.", replace(check, climber=replace(climber, heavy_armor=False))
    if obstacle.light == "dark":
        yield "light_lantern", "Light a lantern.", replace(check, obstacle=replace(obstacle, light="normal"))
    yield "take_rope", "Take a rope that is fixed above.", on_rope(check, True)
    yield "get_gear", "Get climbing gear.", replace(check, climber=replace(climber, climbing_gear=True))
    yield "wait_for_daylight", "Wait for daylight.", replace(check, obstacle=replace(obstacle, light="daylight"))
