from dataclasses import replace

import pytest
from handhold.odds.options import Option, best_of

from handhold.odds.cp import cp_advice, cp_odds
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from tests.odds.climbs import doug, varied


@pytest.mark.parametrize("round_", [doug(), *map(varied, range(5))])
def test_every_option_is_the_odds_of_that_reserve(round_):
    options, reserves = cp_advice(round_, 8).options, range(1, round_.climber.cp_cap + 1)
    assert [(each.tactic, each.reserve) for each in options] == [(t, r) for t in ("inflict", "bank") for r in reserves]
    for each in options:
        odds = cp_odds(replace(round_, tactic=each.tactic, reserve=each.reserve), 8, search=False)
        assert (each.finished, each.fell, each.unfinished) == pytest.approx((odds.finished, odds.fell, odds.unfinished))


def test_the_best_reserve_finishes_most():
    advice = cp_advice(doug(), 60)
    for tactic in ("inflict", "bank"):
        best = max((each for each in advice.options if each.tactic == tactic), key=lambda each: each.finished)
        assert getattr(advice.best_reserve, tactic) == best.reserve


def test_ties_go_to_fewer_falls_and_then_the_lowest_reserve():
    chances = [(0.5, 0.3), (0.5 - 1e-15, 0.2), (0.5 + 1e-15, 0.2 - 1e-15), (0.4, 0.0)]
    options = [Option("bank", reserve, up, down, 1 - up - down) for reserve, (up, down) in enumerate(chances, 1)]
    assert best_of(options).reserve == 2


def test_odds_name_the_best_option_of_all():
    odds, best = cp_odds(doug(100), 60), best_of(cp_advice(doug(100), 60).options)
    assert odds.searched_all
    assert odds.better == best
    assert cp_odds(doug(100, tactic=best.tactic, reserve=best.reserve), 60).better is None


def test_a_long_climb_tries_some_reserves_under_both_tactics():
    odds = cp_odds(doug(1_000, "mountain"), 600)
    assert not odds.searched_all
    assert odds.better.tactic == "bank"


def test_staying_on_the_ground_is_not_doing_better():
    assert cp_odds(doug(1_000), 5).better is None


@pytest.mark.parametrize(
    ("climber", "obstacle"),
    [
        (CpClimber(8, dx=14, climbing=14), CpObstacle("mountain", height_ft=100)),
        (CpClimber(10, dx=12, climbing=12), CpObstacle("stone_wall", height_ft=20)),
        (CpClimber(10, dx=12, climbing=12), CpObstacle("tree", height_ft=20)),
    ],
)
def test_a_gain_too_small_to_show_is_not_doing_better(climber, obstacle):
    assert cp_odds(Round(climber, obstacle), 60).better is None
