"""The tables of docs/odds.md. Rewrite them with: python -m tests.odds.guide"""

import re
from pathlib import Path

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import PRESETS, CpObstacle
from handhold.rules.cp.round import Round
from handhold.text.odds import cp_percent
from tests.odds.climbs import DOUG, advice_for

GUIDE = Path(__file__).parents[2] / "docs/odds.md"
CLIMBERS = (
    CpClimber(st=10, name="Untrained"),
    CpClimber(st=11, dx=11, climbing=12, name="Trained"),
    CpClimber(st=11, dx=14, climbing=16, name="Thief"),
    DOUG,
)
ROUNDS = 60
HEIGHTS_FT = {"stone_wall": 20, "modern_building": 20}


def cell(advice, tactic):
    best = advice.best[tactic]
    return f"{cp_percent(best.finished)} / {cp_percent(best.fell)} ({best.reserve})" if best.finished else "cannot"


def tables():
    rows = {"inflict": [], "bank": []}
    for preset in PRESETS:
        obstacle = CpObstacle(preset, height_ft=HEIGHTS_FT.get(preset, 60))
        advice = [advice_for(Round(climber, obstacle), ROUNDS) for climber in CLIMBERS]
        for tactic, table in rows.items():
            table.append([f"`{preset}`, {obstacle.height_ft} ft", *(cell(each, tactic) for each in advice)])
    head = [["Obstacle", *(climber.name for climber in CLIMBERS)], ["---"] * (len(CLIMBERS) + 1)]
    return "\n".join(
        f"### Under `{tactic}`, within {ROUNDS} rounds, not in combat time\n\n"
        + "".join(f"| {' | '.join(row)} |\n" for row in head + table)
        for tactic, table in rows.items()
    )


def current(text):
    return re.sub(r"(?s)(?<=<!-- generated -->\n).*(?=<!-- end of generated -->)", lambda _: f"\n{tables()}\n", text)


if __name__ == "__main__":
    GUIDE.write_text(current(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
