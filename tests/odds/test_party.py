from dataclasses import replace

import pytest
from handhold.odds.party import is_heavy_party, party_odds
from handhold.odds.plans import advised_plans, is_heavy_plans

from handhold.odds.cp import cp_advice, cp_odds
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid
from handhold.text.party_odds import party_odds_summary, party_warnings
from tests.odds.climbs import CASTLE, PARTY, doug

AT_THE_CASTLE = [Round(climber, replace(CASTLE, scale=5), tactic="bank") for climber in PARTY]


def test_each_climber_gets_the_odds_of_their_best_reserve():
    for round_, outlook in zip(AT_THE_CASTLE, party_odds(AT_THE_CASTLE, 15), strict=True):
        assert outlook.reserve == cp_advice(round_, 15).best_reserve.bank
        odds = cp_odds(replace(round_, reserve=outlook.reserve), 15, search=False)
        expected = pytest.approx((odds.finished, odds.fell, odds.mean_rounds))
        assert (outlook.finished, outlook.fell, outlook.mean_rounds) == expected


def test_an_own_reserve_has_the_better_one_beside_it():
    poor, best = party_odds([doug(tactic="bank"), doug(tactic="bank", reserve=9)], 60, own_reserve=True)
    assert (poor.reserve, round(poor.finished, 3), poor.better.reserve, best.better) == (1, 0.654, 9, None)
    assert "A reserve of 9 would finish 94.9%" in party_odds_summary([doug()] * 2, [poor, best], 60)


@pytest.mark.parametrize(
    ("round_", "code", "remedy"),
    [
        (doug(100), "hopeless", "Make the climb fair"),
        (doug(tactic="bank", reserve=14), "hopeless", "Keeping 9 CP in reserve"),
        (doug(60, tactic="bank", reserve=8), "slow", "scale"),
    ],
)
def test_a_warning_says_what_to_do(round_, code, remedy):
    party = [round_]
    (warning,) = party_warnings(party, party_odds(party, 60, own_reserve=True), 60, ["wall"])
    assert (warning.code, warning.character_id) == (code, "wall")
    assert remedy in warning.text


@pytest.mark.parametrize(
    ("has_rope", "line", "remedy"),
    [
        (False, {}, "With a rope, Doug could go first"),
        (True, {}, "Have Doug go first and fix a line"),
        (True, {"line_ft": 20}, "They can take the rope."),
        (True, {"line_ft": 20, "on_rope": True}, "They can be hauled up once more hands are at the line."),
    ],
)
def test_a_hopeless_follower_is_sent_to_the_rope(has_rope, line, remedy):
    lead = doug(tactic="bank", reserve=6)
    party = [lead, replace(lead, climber=CpClimber(10, "Wizard"), **line)]
    (warning,) = party_warnings(party, party_odds(party, 60, own_reserve=True), 60, has_rope=has_rope)
    assert remedy in warning.text


def test_a_hopeless_climber_on_a_descent_is_sent_to_the_rope_unless_it_is_one():
    lead = doug(tactic="bank", reserve=6)
    lead = replace(lead, obstacle=replace(lead.obstacle, descending=True))
    party = [lead, replace(lead, climber=CpClimber(10, "Wizard", dx=8))]
    (warning,) = party_warnings(party, party_odds(party, 60, own_reserve=True), 60, has_rope=True)
    assert warning.text.endswith("Fix a line, so that they can climb down it or be lowered.")
    rappel = [replace(each, obstacle=replace(each.obstacle, preset="rappel"), tactic="inflict") for each in party]
    (warning,) = party_warnings(rappel, party_odds(rappel, 60, own_reserve=True), 60)
    assert warning.text.endswith("With a rope, they could be lowered.")


def test_a_plan_takes_the_rope_only_when_it_is_better():
    wall, tree = (doug(60, preset, tactic="bank", line_ft=60) for preset in ("stone_wall", "tree"))
    plans = advised_plans([wall, tree, replace(wall, line_ft=None)], 30)
    assert [plan.on_rope for plan in plans] == [True, False, False]
    assert plans[0].reserve == cp_advice(replace(wall, on_rope=True), 30).best_reserve.bank


def test_a_deadline_that_cannot_be_met_gives_the_patient_plan():
    assert advised_plans([doug(tactic="build")], 1) == advised_plans([doug(tactic="bank")], 60)


def test_a_climber_with_no_hope_is_kept_safe():
    wizard = AT_THE_CASTLE[-1]
    (plan,) = advised_plans([wizard], 15)
    assert cp_odds(replace(wizard, reserve=plan.reserve), 60).fell == 0 < cp_odds(wizard, 60).fell


@pytest.mark.parametrize("ask", [party_odds, is_heavy_party, advised_plans, is_heavy_plans])
def test_a_party_shares_one_limit(ask):
    party = [replace(doug(400, tactic="bank"), climber=CpClimber(20 + extra, climbing=10)) for extra in range(20)]
    assert is_heavy_party(party[:1], 60)
    with pytest.raises(Invalid, match="too much"):
        ask(party, 60)


def test_twenty_ordinary_climbers_are_within_the_limit_and_four_are_light():
    party = [replace(doug(100, tactic="bank"), climber=replace(PARTY[0], name=str(number))) for number in range(20)]
    assert is_heavy_plans([replace(round_, line_ft=100) for round_ in party], 12)
    assert not is_heavy_party(AT_THE_CASTLE, 15)


def test_there_are_no_odds_for_building_for_ever():
    with pytest.raises(Invalid, match="no odds for 'build'"):
        party_odds([doug(tactic="build")], 10)
