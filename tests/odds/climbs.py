"""Climbs for the tests and the benchmark."""

from dataclasses import replace
from random import Random

from handhold.odds.cp.climber import cp_advice, cp_odds
from handhold.odds.cp.route import Route
from handhold.odds.outlook import Horizon
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import PRESETS, CpObstacle, Section
from handhold.rules.cp.round import Round
from handhold.rules.cp.state import State

DOUG = CpClimber(st=14, name="Doug", climbing=16, climbing_based_on="st")
THIEF = CpClimber(11, "Thief", dx=14, climbing=16)
PARTY = (
    THIEF,
    CpClimber(13, "Scout", dx=14, climbing=13, encumbrance=1),
    CpClimber(14, "Fighter", dx=14, encumbrance=1),
    CpClimber(10, "Wizard", dx=12, weight_lb=150),
)
CASTLE = CpObstacle(
    sections=(
        Section(40, "mountain", ledge=True),
        Section(60, "stone_wall", ledge=True),
        Section(20, "stone_wall", extra_modifier=-1),
    )
)


def odds_of(round_, rounds):
    return cp_odds(Route(round_, Horizon(rounds)))


def advice_for(round_, rounds):
    return cp_advice(Route(round_, Horizon(rounds)))


def doug(height_ft=20, preset="stone_wall", **options):
    return Round(DOUG, CpObstacle(preset, height_ft=height_ft), **options)


def varied(seed):
    """A short climb that uses every option of a round."""
    pick = Random(seed)
    climber = CpClimber(
        st=pick.randint(6, 22),
        dx=pick.randint(8, 14),
        climbing=pick.choice([None, 10, 12, 13, 15]),
        thrust=pick.choice([None, None, None, "1d-4", "2d-5", "3d"]),
        encumbrance=pick.randint(0, 2),
    )
    combat, preset = pick.random() < 0.25, pick.choice(list(PRESETS))
    step_ft = CpObstacle(preset).pace(combat).step_ft
    height_ft = pick.randint(step_ft, 7 * step_ft)
    obstacle = CpObstacle(
        preset, extra_modifier=pick.randint(-2, 4), height_ft=height_ft, ground=pick.choice(["hard", "soft"])
    )
    state = State(
        pick.randint(0, climber.cp_cap), pick.choice([0, 0, 2, 7, 45]), pick.choice([0, pick.randrange(height_ft)])
    )
    return Round(
        climber,
        obstacle,
        state,
        combat,
        tactic=pick.choice(["inflict", "bank"]),
        reserve=pick.choice([1, 1, 3, 6, 11, 40]),
        max_steps=pick.choice([None, None, None, None, 0, 1, 2]),
        grip=pick.choice(["both_hands", "both_hands", "one_hand", "rope"]),
        skill_modifier=pick.choice([0, 0, -4, 3]),
        held=pick.random() < 0.3,
    )


def varied_route(seed):
    """A short route, with or without a line, that uses every option of a round."""
    pick, round_ = Random(f"route {seed}"), varied(seed)
    sections = []
    for _ in range(pick.randint(1, 4)):
        preset = pick.choice(["tree", "mountain", "stone_wall", "rope_up"])
        step_ft = CpObstacle(preset).pace(round_.combat).step_ft
        height_ft = pick.randint(1, 4 * step_ft)
        sections.append(Section(height_ft, preset, extra_modifier=pick.randint(-1, 3), ledge=pick.random() < 0.5))
    route = CpObstacle(
        sections=tuple(sections), scale=pick.choice([1, 1, 2]), drop_ft=pick.choice([0, 9]), descending=seed % 5 == 0
    )
    return replace(
        round_,
        obstacle=route,
        state=replace(round_.state, progress_ft=pick.choice([0, pick.randrange(route.height_ft)])),
        safety_line=pick.random() < 0.3,
        line_ft=None if route.is_descent else pick.choice([None, route.height_ft, *route.ledges_ft]),
        on_rope=pick.random() < 0.5,
    )
