from dataclasses import replace

import pytest

from handhold.odds.cp.plans import kept_outlooks, reserve_outlooks
from handhold.odds.cp.route import Coming, Route
from handhold.odds.cp.work import HEAVY_WORK, check_party_work
from handhold.odds.outlook import Horizon
from handhold.play.prospects.reports import party_report
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid
from tests.odds.climbs import CASTLE, PARTY, advice_for, doug, odds_of, varied_route

AT_THE_CASTLE = [Round(climber, replace(CASTLE, scale=5), tactic="bank") for climber in PARTY]


def routes(party, rounds):
    return [Route(round_, Horizon(rounds)) for round_ in party]


def test_each_climber_gets_the_odds_of_their_best_reserve():
    for round_, shown in zip(AT_THE_CASTLE, party_report(routes(AT_THE_CASTLE, 15))["results"], strict=True):
        assert shown["reserve"] == advice_for(round_, 15).best["bank"].reserve
        odds = odds_of(replace(round_, reserve=shown["reserve"]), 15).outlook
        for name in ("finished", "fell", "mean_rounds", "fall_damage"):
            assert shown[name] == pytest.approx(getattr(odds, name))


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_that_are_kept_are_those_of_a_fresh_walk(seed):
    own, horizon = Coming.of(replace(varied_route(seed), reserve=1)), Horizon(1 + seed)
    for kept, fresh in zip(kept_outlooks(own, horizon, 1), reserve_outlooks(Route(own, horizon)), strict=True):
        for name in ("finished", "fell", "unfinished", "mean_rounds", "fall_damage", "exposed_rounds"):
            assert getattr(kept, name) == pytest.approx(getattr(fresh, name))


def test_a_party_shares_one_limit():
    party = [replace(doug(400, tactic="bank"), climber=CpClimber(20 + extra, climbing=10)) for extra in range(20)]
    assert check_party_work(routes(party[:1], 60)) > HEAVY_WORK
    with pytest.raises(Invalid, match="too much"):
        check_party_work(routes(party, 60))
    assert kept_outlooks(Coming.of(party[0]), Horizon(60), 20) == ()


def test_twenty_ordinary_climbers_are_within_the_limit_and_four_are_light():
    assert kept_outlooks(Coming.of(replace(doug(100, tactic="bank"), climber=PARTY[0])), Horizon(12), 20)
    assert check_party_work(routes(AT_THE_CASTLE, 15)) < HEAVY_WORK
