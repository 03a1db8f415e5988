from dataclasses import replace

import pytest

from handhold.odds.outlook import PATIENT, Outlook, best_of
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from tests.odds.climbs import advice_for, doug, odds_of, varied


@pytest.mark.parametrize("round_", [doug(), *map(varied, range(5))])
def test_every_option_is_the_odds_of_that_reserve(round_):
    options, reserves = advice_for(round_, 8).options, range(1, round_.climber.cp_cap + 1)
    assert [(each.tactic, each.reserve) for each in options] == [(t, r) for t in ("inflict", "bank") for r in reserves]
    for each in options:
        odds = odds_of(replace(round_, tactic=each.tactic, reserve=each.reserve), 8)
        assert (each.finished, each.fell, each.unfinished) == pytest.approx(
            (odds.outlook.finished, odds.outlook.fell, odds.outlook.unfinished)
        )


def test_the_best_reserve_finishes_most():
    advice = advice_for(doug(), 60)
    for tactic in ("inflict", "bank"):
        best = max((each for each in advice.options if each.tactic == tactic), key=lambda each: each.finished)
        assert advice.best[tactic] == best


def test_ties_go_to_fewer_falls_and_then_the_lowest_reserve():
    chances = [(0.5, 0.3), (0.5 - 1e-15, 0.2), (0.5 + 1e-15, 0.2 - 1e-15), (0.4, 0.0)]
    options = [
        Outlook(PATIENT, up, down, 1 - up - down, None, None, 0, reserve=reserve)
        for reserve, (up, down) in enumerate(chances, 1)
    ]
    assert best_of(options).reserve == 2


def test_odds_name_the_best_option_of_all():
    odds, best = odds_of(doug(100), 60), best_of(advice_for(doug(100), 60).options)
    assert odds.searched_all
    assert odds.better == best
    assert odds_of(doug(100, tactic=best.tactic, reserve=best.reserve), 60).better is None


def test_a_long_climb_tries_some_reserves_under_both_tactics():
    odds = odds_of(doug(1_000, "mountain"), 600)
    assert not odds.searched_all
    assert odds.better.tactic == "bank"


def test_staying_on_the_ground_is_not_doing_better():
    assert odds_of(doug(1_000), 5).better is None


@pytest.mark.parametrize(
    ("climber", "obstacle"),
    [
        (CpClimber(8, dx=14, climbing=14), CpObstacle("mountain", height_ft=100)),
        (CpClimber(10, dx=12, climbing=12), CpObstacle("stone_wall", height_ft=20)),
        (CpClimber(10, dx=12, climbing=12), CpObstacle("tree", height_ft=20)),
    ],
)
def test_a_gain_too_small_to_show_is_not_doing_better(climber, obstacle):
    assert odds_of(Round(climber, obstacle), 60).better is None
