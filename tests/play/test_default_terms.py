"""A start with no options, beside the Basic Set's own rule (p. 349)."""

import math
from itertools import product
from statistics import mean

from handhold.odds.dice import grades
from handhold.rules.cp.obstacle import PRESETS
from handhold.rules.rolls import is_success
from tests.play.chance import copy_of
from tests.play.party import started

# As ST, DX and Climbing.
CLIMBERS = [(10, 10, None), (10, 12, None), (10, 10, 11), (11, 11, 12), (13, 12, 13), (12, 12, 14), (11, 14, 16)]
WALLS = [("tree", 30), ("tree", 80), ("mountain", 50), ("mountain", 200), ("rope_up", 60)]
WALLS += [("stone_wall", 10), ("stone_wall", 30), ("stone_wall", 60), ("modern_building", 40)]
ANN = {"name": "Ann", "st": 11, "dx": 14, "climbing": 16}
WALL = {"preset": "stone_wall", "height_ft": 60}


def by_the_book(dx, climbing, preset, height_ft):
    """A roll against Climbing, with the surface's modifier, at the start and after every five minutes."""
    skill = (climbing or dx - 5) + PRESETS[preset].modifier
    rolls = math.ceil(height_ft / PRESETS[preset].step_ft / 5)
    return sum(chance for grade, chance in grades(skill) if is_success(grade)) ** rolls


def mean_gap(**terms):
    gaps = []
    for (st, dx, climbing), (preset, height_ft) in product(CLIMBERS, WALLS):
        climber = {"name": "Ann", "st": st, "dx": dx, "climbing": climbing}
        party = started(climbers=[climber], obstacle={"preset": preset, "height_ft": height_ft}, **terms)
        gaps.append(abs(party.standing("Ann")["odds"]["finished"] - by_the_book(dx, climbing, preset, height_ft)))
    return mean(gaps)


def test_a_plain_start_is_within_25_points_of_the_book_and_the_article_is_not():
    assert mean_gap() <= 0.25 < mean_gap(as_written=True)


def test_the_first_climb_of_the_readme_is_usually_played_to_the_top():
    start, up = started(climbers=[ANN, {"name": "Bo", "st": 10, "dx": 12, "weight_lb": 150}], obstacle=WALL), 0
    for seed in range(60):
        party = copy_of(start, seed)
        while party.choices()["suggested"]:
            party.take()
        up += all(each.status == "finished" for each in party.climb.members)
    assert up >= 50


def test_advice_gives_a_plan_that_can_move_or_says_that_there_is_none():
    for (st, dx, climbing), combat in product(CLIMBERS, (False, True)):
        party = started(
            climbers=[{"name": "Ann", "st": st, "dx": dx, "climbing": climbing}], obstacle=WALL, combat=combat
        )
        ann, shown = party["Ann"], party.choices()
        [steady] = (each for each in shown["choices"] if each["pace"] == "steady")
        assert steady["odds"] == shown["climbers"][0]["odds"]
        assert ann.defaults.reserve == 1 or ann.defaults.reserve + (8 if combat else 4) <= ann.climber.cp_cap
        if steady["odds"]["finished"] < 0.05:
            assert "No plan gives Ann a real chance." in party.take(steady["id"])["summary"]
            assert "rounds" not in [each["action"] for each in shown["choices"]]
            assert (shown["suggested"], len(shown["hints"])) == (None, 1)
