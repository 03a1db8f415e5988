"""How long the odds take with nothing cached."""

import sys
import time
from itertools import product

from tests.bench.stage import report, spread
from tests.support.table import CASTLE, DOUG, PARTY, WALL

SURFACES = ("mountain", "stone_wall", "tree", "rope_up", "modern_building")
FIVE_SECTIONS = {"sections": [{"preset": name, "height_ft": 40, "ledge": name == "stone_wall"} for name in SURFACES]}
WALLS = (
    WALL,
    WALL | {"height_ft": 60},
    {"preset": "mountain", "height_ft": 200},
    {"preset": "modern_building", "height_ft": 100},
    CASTLE,
)
_DOUG = {"climber": DOUG, "obstacle": WALL | {"height_ft": 100}, "rounds": 60}
_DESIGNS = [{"climbers": PARTY, "obstacle": wall, "chance": chance} for wall, chance in product(WALLS, (0.5, 0.7, 0.9))]
WORK = {
    "Odds for one climber on 100 ft of stone": ("odds", [_DOUG | {"tactic": "bank"}] * 5),
    "Advice for that wall": ("advice", [_DOUG] * 5),
    "Odds on 200 ft in five sections": ("odds", [_DOUG | {"obstacle": FIVE_SECTIONS, "tactic": "bank"}] * 5),
    "Odds for a party of four on the castle": (
        "party-odds",
        [{"climbers": PARTY, "obstacle": CASTLE, "tactic": "bank", "rounds": 60}] * 5,
    ),
    f"{len(_DESIGNS)} designs for that party": ("designs", _DESIGNS),
}


def clear_caches():
    """All that the game's own code remembers."""
    layers = tuple(f"handhold.{layer}." for layer in ("rules", "odds", "play", "text"))
    modules = [module for name, module in sys.modules.items() if name.startswith(layers)]
    for value in (value for module in modules for value in vars(module).values()):
        if hasattr(value, "cache_clear"):
            value.cache_clear()


def milliseconds(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - began)


def odds(stage):
    api = stage.in_this_process()
    for name, (route, bodies) in WORK.items():
        times = []
        for body in bodies:
            clear_caches()
            times.append(milliseconds(api.post, f"/v1/cp/{route}", body))
        report(name, spread(times))
