from dataclasses import replace

import pytest

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import fall_dice
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round, play_round, play_round_alone
from handhold.rules.cp.spending import steps_to_take
from handhold.rules.cp.state import State
from handhold.rules.cp.success import grade, holds
from handhold.rules.cp.tactics import MOST_POOL
from handhold.rules.rolls import Roller, Total

DOUG = CpClimber(14, "Doug", climbing=16, climbing_based_on="st")
WALL = CpObstacle("stone_wall", height_ft=20)


def play(dice, **options):
    return play_round_alone(Round(**{"climber": DOUG, "obstacle": WALL, **options}), Roller(dice, None))


def test_the_articles_tree():
    assert (CpObstacle("tree").skill, str(CpObstacle("tree").cp_dice)) == (9, "1d-5")


def test_the_articles_modern_building():
    building = CpObstacle("modern_building")
    assert (building.skill, str(building.cp_dice)) == (17, "2d-1")
    assert [(pace.step_ft, pace.seconds) for pace in map(building.pace, (False, True))] == [(2, 60), (1, 10)]


def test_the_articles_doug():
    result = play({"climb": 14, "cp": Total(8), "obstacle": 17})
    assert (result.climber.cp_dice, result.obstacle.skill, result.obstacle.cp_dice) == ("1d+2", 17, "2d-1")
    assert (result.outcome, result.state, result.moved_ft, result.seconds) == ("advanced", State(3, 0, 4), 4, 60)


@pytest.mark.parametrize(
    ("roll", "skill", "expected"),
    [
        (4, -20, "critical_success"),
        (5, 14, "success"),
        (5, 15, "critical_success"),
        (6, 15, "success"),
        (6, 16, "critical_success"),
        (14, 5, "failure"),
        (15, 5, "critical_failure"),
        (17, 15, "critical_failure"),
        (17, 30, "failure"),
        (18, 30, "critical_failure"),
    ],
)
def test_criticals(roll, skill, expected):
    assert grade(roll, skill) == expected


def test_the_hold_contest():
    assert holds(10, 12, 15, 17), "a tie holds"
    assert holds(12, 12, 17, 30), "a success beats a failure with a better margin"
    assert holds(13, 12, 11, 9), "the nearer failure wins"
    assert not holds(11, 12, 15, 17)


def test_an_untrained_climber_defaults_from_at_most_twenty_and_holds_at_least_one_cp():
    assert [(CpClimber(st, dx=3).level, CpClimber(st, dx=3).cp_cap) for st in (40, 2)] == [(15, 15), (-2, 1)]


@pytest.mark.parametrize(
    ("cp", "left", "reserve", "max_steps", "steps"),
    [
        (8, 9, 1, None, 1),
        (9, 9, 1, None, 2),
        (9, 9, 6, None, 0),
        (9, 2, 6, None, 2),
        (9, 2, 6, 1, 0),
        (16, None, 1, 2, 2),
    ],
)
def test_spending_keeps_the_reserve_unless_the_end_is_in_reach(cp, left, reserve, max_steps, steps):
    assert steps_to_take(cp, 4, left, reserve, max_steps) == steps


@pytest.mark.parametrize(
    ("hp", "feet", "ground", "dice"),
    [
        (5, 4, "soft", "1d-3"),
        (10, 4, "soft", "1d-2"),
        (11, 4, "soft", "1d-1"),
        (15, 4, "hard", "2d"),
        (10, 9000, "hard", "12d"),
    ],
)
def test_falling_damage(hp, feet, ground, dice):
    assert str(fall_dice(CpClimber(10, hp=hp), CpObstacle("tree", ground=ground), feet)) == dice


def test_a_descent_falls_from_its_altitude():
    slip = {"climb": 17, "obstacle": 17, "hold": 18, "obstacle_hold": 10, "fall_damage": 20}
    fall = play(slip, obstacle=CpObstacle("rope_down", height_ft=100), state=State(3, 0, 30)).fall
    assert (fall.distance_ft, fall.velocity, fall.dice, fall.damage) == (70, 22, "6d", 20)


def test_a_held_climber_skips_the_hold_contest():
    round_ = Round(DOUG, WALL, State(0, 0, 8), held=True)
    assert play_round(round_, Roller({"climb": 17, "obstacle": 17}, None)).outcome == "no_progress"


def test_the_pool_stops_where_a_strike_would_empty_anyone():
    built = play({"climb": 14, "cp": 1, "obstacle": 17}, tactic="build", state=State(0, MOST_POOL, 0))
    assert built.state.obstacle_cp == MOST_POOL
    titan = replace(DOUG, st=1000, dx=0, climbing=1100, climbing_based_on="dx")
    least = {"climb": 10, "cp": 101, "strike": MOST_POOL // 4, "hold": 3, "obstacle_hold": 18}
    assert play(least, climber=titan, tactic="strike", state=State(titan.cp_cap, MOST_POOL, 0)).state.cp == 0
