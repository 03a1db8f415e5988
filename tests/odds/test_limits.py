import re
import tracemalloc

import pytest

from handhold.odds.cp.climber import advice_plan, search_plan
from handhold.odds.cp.route import Route
from handhold.odds.cp.work import HEAVY_WORK, work
from handhold.odds.outlook import Horizon
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from handhold.rules.cp.state import State
from handhold.rules.refusals import Invalid
from tests.odds.climbs import advice_for, doug, odds_of

GIANT = CpClimber(st=1_000, dx=0, climbing=1_100, thrust="200d")


def is_heavy(round_, rounds, *, advice):
    route = Route(round_, Horizon(rounds))
    return work(route, (advice_plan if advice else search_plan)(route)) > HEAVY_WORK


@pytest.mark.parametrize("ask", [odds_of, advice_for, lambda *request: is_heavy(*request, advice=False)])
@pytest.mark.parametrize(
    ("round_", "rounds", "code", "field"),
    [
        (doug(None), 60, "height_needed", "obstacle.height_ft"),
        (doug(state=State(17)), 60, "bad_state", "state.cp"),
        (doug(state=State(0, 0, 20)), 60, "bad_state", "state.progress_ft"),
        (doug(1_000_000), 10_000, "too_much_work", "rounds"),
        (Round(GIANT, CpObstacle("tree", height_ft=1_000_000)), 10_000, "too_much_work", "climber"),
    ],
)
def test_refusals_come_before_any_allocation(ask, round_, rounds, code, field):
    tracemalloc.start()
    try:
        with pytest.raises(Invalid) as refusal:
            ask(round_, rounds)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (refusal.value.code, list(refusal.value.facts["errors"])) == (code, [field])
    assert peak < 1_000_000


@pytest.mark.parametrize("advice", [False, True])
def test_a_refusal_names_the_most_rounds_that_fit(advice):
    round_ = doug(100_000, tactic="bank")
    with pytest.raises(Invalid) as refusal:
        is_heavy(round_, 10_000, advice=advice)
    most = int(re.search(r"Lower rounds to at most ([\d,]+)", refusal.value.detail)[1].replace(",", ""))
    assert is_heavy(round_, most, advice=advice)
    with pytest.raises(Invalid, match="too much"):
        is_heavy(round_, most + 1, advice=advice)


@pytest.mark.parametrize("tactic", ["inflict", "bank"])
def test_a_long_mountain_is_admitted_but_heavy(tactic):
    assert is_heavy(doug(1_000, "mountain", tactic=tactic), 600, advice=False)


@pytest.mark.parametrize("advice", [False, True])
def test_an_everyday_request_is_not_heavy(advice):
    assert not is_heavy(doug(100, tactic="bank"), 60, advice=advice)


def test_the_strongest_climber_gets_odds():
    odds = odds_of(Round(CpClimber(st=1_000, climbing=10), CpObstacle("stone_wall", height_ft=100)), 10)
    assert odds.outlook.finished == pytest.approx(1)
    assert odds.outlook.finished <= 1
    assert (odds.better, odds.searched_all) == (None, False)
