from dataclasses import replace

import pytest

from handhold.odds.tgs.party import tgs_odds
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from handhold.rules.tgs.values import Check, TgsClimber, TgsObstacle
from handhold.text.odds import advice_summary, cp_odds_summary, percent, tgs_odds_summary
from tests.odds.climbs import DOUG, advice_for, doug, odds_of


def odds_lines(round_, rounds=60):
    return cp_odds_summary(round_, odds_of(round_, rounds)).splitlines()


def tgs_lines(*checks):
    return tgs_odds_summary(checks, tgs_odds(checks)).splitlines()


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-90, "under 0.1%"), (0.001, "0.1%"), (0.5, "50%"), (0.99951, "over 99.9%"), (1, "100%")],
)
def test_only_certainty_is_printed_as_certain(chance, text):
    assert percent(chance) == text


def test_odds_give_the_chances_the_time_the_fall_and_what_is_better():
    headline, _, time, fall, better = odds_lines(doug())
    assert headline == "Doug finishes 13.6% of the time and falls 86.3%."
    assert time.startswith("A finish takes")
    assert "the longest 16 ft (3d)" in fall
    assert "under bank would do better" in better


def test_a_finish_that_rounds_to_certain_is_not_called_certain():
    assert odds_lines(doug(10, "tree"), 2_000)[:2] == [
        "Doug finishes over 99.9% of the time and falls 0%.",
        "Under inflict with a reserve of 1 CP, after 2,000 rounds: "
        "finished over 99.9%, fallen 0%, still trying under 0.1%.",
    ]


@pytest.mark.parametrize(
    ("round_", "reason"),
    [
        (Round(CpClimber(14, climbing=10, thrust="1d-6"), CpObstacle("tree", height_ft=100)), "never earns any CP"),
        (doug(reserve=13), "no reserve over 12 allows one"),
        (doug(reserve=12), "never leaves enough CP"),
        (doug(max_steps=0), "no steps allowed"),
        (replace(doug(combat=True), climber=CpClimber(10)), "whatever the reserve"),
    ],
)
def test_a_stall_is_explained(round_, reason):
    headline, chances, why, *_ = odds_lines(round_)
    assert "stalls for good" in headline
    assert chances.endswith("still trying 100%.")
    assert reason in why


def test_too_few_rounds_are_not_called_a_stall():
    assert odds_lines(doug(100), 2)[0] == "Doug cannot finish within 2 rounds, but could with more."


def test_a_partial_search_is_owned_up_to():
    assert odds_lines(doug(1_000, "mountain"), 200)[-1].startswith("Not every reserve")


def test_a_name_cannot_forge_a_line():
    assert odds_lines(replace(doug(), climber=replace(DOUG, name="A\nB")))[0].startswith("A B finishes")


def test_advice_compares_the_best_reserve_with_the_one_asked_about():
    advice = advice_for(doug(), 60)
    headline, inflict, bank = advice_summary(doug(), advice).splitlines()
    assert f"{advice.best['bank'].reserve} CP under bank" in headline
    assert "A reserve of 1 finishes 13.6%" in inflict
    assert "A reserve of 13 or more cannot finish" in bank


def test_advice_says_when_nothing_finishes():
    assert advice_summary(doug(100), advice_for(doug(100), 1)).startswith("Doug cannot finish within 1 round, whatever")


def test_a_tgs_climber_hears_the_risks_and_the_best_change():
    assert tgs_lines(Check(TgsClimber(16, 12, "Boris", heavy_armor=True))) == [
        "Boris gets up 50% of the time.",
        "It takes 4 or more on a d6.",
        "The risks: setback 16.7%, lost item 16.7% and fall 16.7%.",
        "The best single change is to drop the pack (leaving 7 slots empty): from 50% to 66.7% "
        "(4 other changes would also help).",
    ]


def test_a_party_hears_who_should_lead():
    weak, ace = TgsClimber(5, 10), TgsClimber(16, 16, "Ann", carries_rope=True)
    weak, ace = (Check(climber, TgsObstacle("hard")) for climber in (weak, ace))
    lines = tgs_lines(weak, ace)
    assert lines[1].startswith("Climber 1 cannot make this climb.")
    assert lines[-1].startswith("Ann should lead. In the order Ann and Climber 1, on average 1.33 get up")
    assert tgs_lines(ace, weak)[-1] == "No other order gets more up, so Ann can lead."


def test_advice_says_what_a_reserve_means():
    assert odds_lines(doug())[-1].startswith("A reserve of 9 under bank would do better")
    bank = advice_summary(doug(), advice_for(doug(), 60)).splitlines()[-1]
    assert "That means staying put to gather CP, until there are 13" in bank


def test_a_hopeless_climb_is_sent_to_the_designs():
    round_ = replace(doug(), climber=CpClimber(10))
    assert "A fair design" in odds_lines(round_)[-1]
    assert "A fair design" in advice_summary(round_, advice_for(round_, 60))


def test_a_tgs_climber_whom_no_single_change_helps_hears_which_would_together():
    check = Check(TgsClimber(10, 10, "Boris", empty_slots=2, heavy_armor=True), TgsObstacle("hard", "dark"))
    (odds,) = tgs_odds([check]).results
    assert (odds.improvements, [each.codes for each in odds.combined]) == ((), [("drop_pack", "wait_for_daylight")])
    assert tgs_lines(check)[-2:] == [
        "No single change would help, but 2 together would.",
        "The best are to drop the pack (leaving 7 slots empty) and wait for daylight: from 33.3% to 50%.",
    ]


def test_a_climber_who_cannot_get_up_is_never_told_to_lead():
    una, ann = Check(TgsClimber(5, 5, "Una", carries_rope=True)), Check(TgsClimber(16, 16, "Ann", carries_rope=True))
    plain = Check(TgsClimber(10, 10, "Bo"))
    assert tgs_lines(una, plain)[-1].startswith("The order makes no difference")
    assert tgs_lines(una, ann)[-1] == "No other order gets more up, so Ann can take the rope up."
    assert tgs_lines(una, plain, ann)[-1].startswith("Ann should take the rope up.")


def test_tgs_odds_count_a_rope_that_holds():
    check = Check(TgsClimber(10, 10), TgsObstacle(severity=3), tethered=True, rope_holds=True)
    assert [(row.code, row.fatigue) for row in tgs_odds([check]).results[0].consequences] == [("lost_item", 0)]
