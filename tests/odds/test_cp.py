import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec
import pytest

from handhold.odds.dice import mean_halved, mean_total
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.cp.round import Round, play_round_alone
from handhold.rules.cp.state import State
from handhold.rules.dice import Dice
from handhold.rules.rolls import Roller
from tests.odds.climbs import CASTLE, DOUG, doug, odds_of, varied, varied_route
from tests.odds.enumeration import Enumeration
from tests.support.cases import read_cases, round_of
from tests.support.dice import drawn_from

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/cp-odds.jsonl").read_text().splitlines()]


def facts(odds, names):
    return {name: getattr(odds if hasattr(odds, name) else odds.outlook, name) for name in names}


@pytest.mark.parametrize("case", CASES)
def test_worked_cases(case):
    odds = odds_of(msgspec.convert(case["request"], Round), case["request"]["rounds"])
    assert facts(odds, case["reply"]) == pytest.approx(case["reply"], abs=1e-9)


@pytest.mark.parametrize("case", read_cases("cp-route-odds"))
def test_worked_routes(case):
    odds = odds_of(round_of(case["request"]), case["request"]["rounds"])
    assert facts(odds, case["reply"]) == pytest.approx(case["reply"], abs=1e-9)


@pytest.mark.parametrize(
    ("tactic", "reserve", "finished", "fell"),
    [("inflict", 1, 13.6, 86.3), ("inflict", 6, 32.1, 65.2), ("bank", 1, 65.4, 34.6), ("bank", 6, 92.1, 7.9)],
)
def test_doug_on_a_twenty_foot_wall(tactic, reserve, finished, fell):
    odds = odds_of(doug(tactic=tactic, reserve=reserve), 60)
    assert (round(100 * odds.outlook.finished, 1), round(100 * odds.outlook.fell, 1)) == (finished, fell)


@pytest.mark.parametrize("seed", range(100))
@pytest.mark.parametrize("climb", [varied, varied_route])
def test_a_dictionary_enumeration_agrees(climb, seed):
    round_, rounds = climb(seed), (1, 2, 5, 9)[seed % 4]
    odds, plain = odds_of(round_, rounds), Enumeration(round_)
    by_round, falls = plain.run(rounds)
    # With no absolute tolerance, so that the two also agree on what is impossible.
    assert [(row.finished, row.fell) for row in odds.by_round] == [pytest.approx(r, 1e-9, 0) for r in by_round]
    assert {fall.distance_ft: fall.chance for fall in odds.falls_by_distance} == pytest.approx(falls, 1e-9, 0)
    assert [fall.distance_ft for fall in odds.falls_by_distance] == sorted(falls)
    assert (odds.outlook.finished, odds.outlook.fell) == (odds.by_round[-1].finished, odds.by_round[-1].fell)
    assert odds.outlook.finished + odds.outlook.fell + odds.outlook.unfinished == pytest.approx(1, abs=1e-12)
    assert odds.stalls is not plain.can_finish()
    assert msgspec.json.decode(msgspec.json.encode(odds), type=type(odds)) == odds


@pytest.mark.parametrize("seed", range(20))
def test_a_stall_on_a_long_route_agrees_with_the_enumeration(seed):
    round_ = replace(varied_route(seed), tactic="inflict", line_ft=None)
    sections = tuple(replace(each, height_ft=5 * each.height_ft) for each in round_.obstacle.sections)
    round_ = replace(round_, obstacle=replace(round_.obstacle, sections=sections))
    assert odds_of(round_, 1).stalls is not Enumeration(round_).can_finish()


def play(round_, rounds, source):
    seconds = 0
    for number in range(1, rounds + 1):
        result = play_round_alone(round_, Roller({}, source))
        seconds += result.seconds
        if result.outcome in ("finished", "fell"):
            return result.outcome, result.fall.damage if result.fall else number, seconds
        still_held = round_.held and result.state.cp == 0
        round_ = replace(round_, state=result.state, held=still_held)
    return "unfinished", 0, 0


@pytest.mark.parametrize(
    "round_",
    [
        doug(12, reserve=3),
        doug(20, tactic="bank", state=State(0, 9, 6), held=True),
        doug(100, "rope_down", tactic="bank", grip="one_hand", state=State(9, 2, 10), max_steps=1),
        doug(4, "mountain", combat=True, skill_modifier=-2),
        Round(replace(DOUG, catfall=True), replace(CASTLE, scale=4, drop_ft=20), tactic="bank", reserve=2),
        Round(replace(DOUG, acrobatics=11), replace(CASTLE, scale=2), tactic="bank", line_ft=100, on_rope=True),
        Round(DOUG, CpObstacle(sections=(Section(2, "tree"), Section(1, "stone_wall"))), combat=True, safety_line=True),
    ],
)
def test_climbs_played_through_the_real_round_agree(round_):
    climbs, source = 1500, drawn_from(Random(4))
    odds = odds_of(round_, 12)
    played = [play(round_, 12, source) for _ in range(climbs)]
    ends = Counter(end for end, *_ in played)
    for end in ("finished", "fell", "unfinished"):
        chance = getattr(odds.outlook, end)
        assert ends[end] / climbs == pytest.approx(chance, abs=4 * (chance * (1 - chance) / climbs) ** 0.5)
    means = (
        ("finished", 1, odds.outlook.mean_rounds),
        ("finished", 2, odds.mean_seconds),
        ("fell", 1, odds.outlook.fall_damage),
    )
    for end, place, mean in means:
        values = [each[place] for each in played if each[0] == end]
        error = (sum((value - mean) ** 2 for value in values)) ** 0.5 / len(values)
        assert sum(values) / len(values) == pytest.approx(mean, abs=4 * error)


def test_mean_damage_stops_at_zero():
    assert mean_total(Dice(1, -3)) == pytest.approx(1.0)
    assert mean_total(Dice(1, -1)) == 2.5
    assert mean_total(Dice(1200)) == 4200
    halves = [mean_halved(dice) for dice in (Dice(0), Dice(1, -3), Dice(1, -1), Dice(2))]
    assert halves == pytest.approx([0, 2 / 6, 1, 3.25])


def test_time_is_counted_at_the_pace_of_the_round():
    odds = odds_of(doug(3, combat=True), 30)
    assert odds.mean_seconds == pytest.approx(5 * odds.outlook.mean_rounds)


def test_means_are_absent_with_nothing_to_average():
    odds = odds_of(doug(max_steps=0), 10)
    assert (odds.outlook.mean_rounds, odds.mean_seconds, odds.outlook.fall_damage, odds.falls_by_distance) == (
        None,
        None,
        None,
        (),
    )


def test_the_largest_pool_empties_the_climber():
    huge, large = (odds_of(doug(tactic="bank", state=State(16, pool, 4)), 20) for pool in (10_000, 100))
    assert (huge.outlook.finished, huge.outlook.fell) == pytest.approx((large.outlook.finished, large.outlook.fell))


@pytest.mark.parametrize(
    ("round_", "stalls"),
    [
        (doug(1_000_000), False),
        (doug(1_000_000, reserve=11), False),
        # The wall always takes at least 1 of Doug's 16 CP, except while it builds its pool.
        (doug(1_000_000, reserve=12), True),
        (doug(1_000_000, reserve=12, tactic="bank"), False),
        (doug(1_000_000, reserve=13, tactic="bank"), True),
        (doug(12, reserve=16, grip="rope", tactic="bank"), False),
        (doug(max_steps=0), True),
        (Round(DOUG, CpObstacle(sections=(Section(500_000, "stone_wall"),) * 2), reserve=11), False),
        (Round(DOUG, CpObstacle(sections=(Section(500_000, "tree"), Section(40, "stone_wall"))), reserve=12), True),
    ],
)
def test_a_stall_is_not_just_too_few_rounds(round_, stalls):
    odds = odds_of(round_, 1)
    assert (odds.outlook.finished, odds.stalls) == (0, stalls)


@pytest.mark.parametrize(("height_ft", "stalls"), [(8, False), (12, True)])
def test_a_climber_who_cannot_gain_gets_as_far_as_their_cp(height_ft, stalls):
    wall = CpObstacle("stone_wall", height_ft=height_ft)
    round_ = Round(replace(DOUG, thrust="1d-9"), wall, State(13), max_steps=1)
    assert odds_of(round_, 1).stalls is stalls


def test_a_chance_too_small_for_a_float_is_still_possible():
    odds = odds_of(doug(2_000, skill_modifier=-13), 1_000)
    assert 0 < odds.outlook.finished < 1e-50
    assert not odds.stalls
