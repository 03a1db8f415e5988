from dataclasses import replace
from random import Random

import pytest

from handhold.odds.cp.designs import EXTRA_MODIFIERS, SCALES, Candidate, changed, choose, find_designs
from handhold.odds.cp.plans import best_plan, reserve_outlooks
from handhold.odds.cp.route import Route
from handhold.odds.outlook import Horizon
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid
from handhold.text.designs import designs_summary
from tests.odds.climbs import CASTLE, PARTY, THIEF, odds_of

WALL = CpObstacle("stone_wall", height_ft=60)
SURFACES = ["tree", "mountain", "stone_wall", "modern_building"]


def every_candidate(round_, rounds):
    """Scales that divide the climb alike share one walk, and nothing else is spared."""
    built, steps = {}, {}
    for scale in SCALES:
        steps[scale] = tuple(leg.steps for leg in Route(changed(round_, scale, 0)).legs)
    for tactic in ("inflict", "bank"):
        for extra_modifier in EXTRA_MODIFIERS:
            walked = {}
            for scale in (scale for scale in SCALES if sum(steps[scale]) >= 2):
                candidate = replace(changed(round_, scale, extra_modifier), tactic=tactic)
                if steps[scale] not in walked:
                    walked[steps[scale]] = best_plan(reserve_outlooks(Route(candidate, Horizon(rounds)), built))
                yield Candidate(candidate, walked[steps[scale]])


def seeded_round(seed):
    pick = Random(seed)
    dx = pick.randint(10, 14)
    climber = CpClimber(pick.randint(9, 14), dx=dx, climbing=dx + pick.randint(-1, 3))
    if seed % 2:
        sections = (Section(pick.randint(8, 30), pick.choice(SURFACES), ledge=pick.random() < 0.5) for _ in range(3))
        return Round(climber, CpObstacle(sections=tuple(sections)), safety_line=seed % 3 == 0)
    return Round(climber, CpObstacle(pick.choice(SURFACES), height_ft=pick.randint(30, 80)), combat=seed % 3 == 1)


@pytest.mark.parametrize("seed", range(6))
def test_the_search_finds_what_trying_every_candidate_does(seed):
    round_ = seeded_round(seed)
    candidates = list(every_candidate(round_, 12))
    for chance in (0.5, 0.7, 0.9):
        met, expected = choose(candidates, chance)
        found = find_designs([round_], chance, Horizon(12), style="book")
        assert found.met == met
        assert [(each.obstacle, each.tactic) for each in found.designs] == [
            (each.round.obstacle, each.round.tactic) for each in dict.fromkeys(expected)
        ]


def test_designs_meet_the_chance_and_differ_in_feel():
    found = find_designs([Round(THIEF, CpObstacle("modern_building", height_ft=100))], 0.5, Horizon(12), style="book")
    book, most, fewest = found.designs
    assert (found.met, book.obstacle.extra_modifier) == (True, 0)
    assert [each.picks for each in found.designs] == [("usual",), ("most_falls",), ("fewest_falls",)]
    assert most.results[0].fell > book.results[0].fell > fewest.results[0].fell
    for design in found.designs:
        played = Round(THIEF, design.obstacle, tactic=design.tactic, reserve=design.results[0].reserve)
        assert odds_of(played, 12).outlook.finished == pytest.approx(0.5, abs=0.05)


def test_the_castles_summary_says_what_changed_and_who_needs_help():
    party = [Round(climber, CASTLE) for climber in reversed(PARTY)]
    found = find_designs(party, 0.85, Horizon(15), style="book")
    headline, changes, who, *_ = designs_summary(party, found, 0.85, "book").splitlines()
    assert headline.endswith("for Thief to finish within 15 rounds 85% of the time.")
    assert "sets the scale to 4, makes the surface 1 easier and has the obstacle bank" in changes
    assert "Scout will need a haul or a rope" in who
    assert who.endswith("Wizard and Fighter will need a haul.")


def test_a_comrade_too_heavy_to_haul_is_named():
    party = [Round(THIEF, WALL), Round(CpClimber(10, "Ogre", weight_lb=400), WALL)]
    summary = designs_summary(party, find_designs(party, 0.7, Horizon(12), style="book"), 0.7, "book")
    assert "Ogre weighs 400 lb, and those above can lift only 192 lb" in summary


@pytest.mark.parametrize(
    ("round_", "remedy"),
    [
        (Round(CpClimber(10), WALL), "a lower chance"),
        (Round(THIEF, CpObstacle("tree", height_ft=40)), "a harder surface"),
        (Round(THIEF, CpObstacle("rope_up", height_ft=20)), "single step"),
    ],
)
def test_an_aim_that_cannot_be_met_gives_the_nearest_and_a_remedy(round_, remedy):
    found = find_designs([round_], 0.4, Horizon(12), style="book")
    assert (found.met, len(found.designs)) == (False, 1)
    assert remedy in designs_summary([round_], found, 0.4, "book")


def test_a_search_is_held_to_the_limit_on_work():
    with pytest.raises(Invalid, match="too much"):
        find_designs([Round(CpClimber(1_000, climbing=10), WALL)], 0.7, Horizon(12), style="book")
