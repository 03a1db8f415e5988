"""What can be changed about a check before it is made."""

from dataclasses import replace
from typing import Literal

from handhold.rules.tgs.elements import LIGHT_LOAD_SLOTS
from handhold.rules.tgs.rope import on_rope
from handhold.rules.tgs.values import Check

# Those that are easiest to make come first, and so win ties.
Change = Literal[
    "stop_hurrying", "drop_pack", "shed_armor", "light_lantern", "take_rope", "get_gear", "wait_for_daylight"
]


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
