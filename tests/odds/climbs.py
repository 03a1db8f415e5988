"""Climbs for the tests and the benchmark."""

from random import Random

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import PRESETS, CpObstacle
from handhold.rules.cp.round import Round
from handhold.rules.cp.state import State

DOUG = CpClimber(st=14, name="Doug", climbing=16, climbing_based_on="st")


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
