"""The table of docs/odds.md. Rewrite it with: python -m tests.odds.guide"""

import re
from pathlib import Path

from handhold.rules.climb.terms import scaled
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from tests.odds.climbs import DOUG, advice_for

GUIDE = Path(__file__).parents[2] / "docs/odds.md"
CLIMBERS = (
    CpClimber(st=10, name="Untrained"),
    CpClimber(st=11, dx=11, climbing=12, name="Trained"),
    CpClimber(st=11, dx=14, climbing=16, name="Thief"),
    DOUG,
)
ROUNDS = 60
HEIGHTS_FT = {"tree": 60, "mountain": 60, "stone_wall": 20, "modern_building": 20, "rope_up": 60, "rope_down": 60}


def cell(climber, obstacle):
    written, usual = (advice_for(Round(climber, each), ROUNDS).best for each in (obstacle, scaled(obstacle, False)))
    return "; ".join(f"{best.finished:.0%} / {best.fell:.0%}" for best in (written["inflict"], usual["bank"]))


def tables():
    rows = [["Obstacle", *(climber.name for climber in CLIMBERS)], ["---"] * (len(CLIMBERS) + 1)]
    for preset, height_ft in HEIGHTS_FT.items():
        obstacle = CpObstacle(preset, height_ft=height_ft)
        rows.append([f"`{preset}`, {height_ft} ft", *(cell(climber, obstacle) for climber in CLIMBERS)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def current(text):
    return re.sub(r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end of generated -->)", lambda _: f"\n{tables()}\n", text)


if __name__ == "__main__":
    GUIDE.write_text(current(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
