from dataclasses import asdict, replace

import pytest

from handhold.rules.cp.catching import try_catch_alone
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import expect_fall, land
from handhold.rules.cp.obstacle import CpObstacle, Pace, Section
from handhold.rules.cp.pitches import pitch_at, pitches
from handhold.rules.cp.round import Round, play_round_alone
from handhold.rules.cp.state import State
from handhold.rules.refusals import Invalid
from handhold.rules.rolls import Roller, seeded
from handhold.rules.tgs.check import resolve_check
from handhold.rules.tgs.values import Check, Row, TgsClimber, TgsObstacle
from handhold.text.cp import catch_summary, landing_line, round_summary
from handhold.text.tgs import check_summary
from tests.support.cases import read_cases, round_of

THIEF = CpClimber(11, "Thief", dx=14, climbing=16)
SECTIONS = (
    Section(40, "mountain", ledge=True),
    Section(60, "stone_wall", ledge=True),
    Section(20, "stone_wall", extra_modifier=-1),
)
CASTLE = CpObstacle(sections=SECTIONS, extra_modifier=1, drop_ft=30)
WALL = CpObstacle("stone_wall", height_ft=60)
SLIP = {"climb": 17, "obstacle": 17, "hold": 18, "obstacle_hold": 3}


def play(round_, dice):
    roller = Roller(dice, seeded("scene"))
    result = play_round_alone(round_, roller)
    return result, round_summary(round_, result, roller.rolls)


def test_the_worked_route_turns():
    for case in read_cases("cp-route-turns"):
        round_, roller = round_of(case["request"]), Roller(case["request"]["dice"], None)
        result = play_round_alone(round_, roller)
        got = asdict(result)
        for name, expected in case["reply"].items():
            assert ({key: got[name][key] for key in expected} if isinstance(expected, dict) else got[name]) == expected
        assert round_.state.obstacle_cp + sum(e.obstacle_cp for e in result.effects) == result.state.obstacle_cp
        assert ", The " not in round_summary(round_, result, roller.rolls)


def test_scale_keeps_the_books_speed():
    assert [replace(WALL, scale=3).pace(combat) for combat in (False, True)] == [Pace(12, 4, 180), Pace(3, 8, 15)]


def test_a_route_is_laid_out_in_pitches():
    laid_out = [(each.start_ft, each.end_ft, each.figures().skill) for each in pitches(CASTLE)]
    assert laid_out == [(0, 40, 13), (40, 100, 16), (100, 120, 17)]
    assert [pitch_at(CASTLE, progress_ft).index for progress_ft in (0, 39, 40, 100, 120)] == [0, 0, 1, 2, 2]


def test_a_fall_ends_on_the_nearest_ledge_below_or_in_the_drop():
    descent = replace(CASTLE, descending=True)
    assert [(CASTLE.landing_ft(ft), CASTLE.fall_ft(ft)) for ft in (10, 44, 104)] == [(0, 40), (40, 4), (100, 4)]
    assert [(descent.landing_ft(ft), descent.fall_ft(ft)) for ft in (10, 44, 104)] == [(40, 30), (100, 56), (120, 46)]


def test_the_rope_is_one_section_from_the_foot_to_the_line():
    round_ = Round(THIEF, replace(CASTLE, scale=2), State(16, 3, 30), reserve=12, line_ft=100, on_rope=True)
    result, summary = play(round_, {"climb": 10, "cp": 1, "obstacle": 18})
    assert (result.state, result.obstacle.skill, result.seconds) == (State(5, 0, 100), 16, 120)
    assert "This round is on the rope." in summary
    assert not replace(round_, state=result.state).pitch.on_rope


@pytest.mark.parametrize(("progress_ft", "outcome"), [(44, "held_on"), (40, "false_start"), (104, "fell")])
def test_a_fixed_line_protects_only_those_below_it(progress_ft, outcome):
    result, _ = play(Round(THIEF, CASTLE, State(progress_ft=progress_ft), line_ft=100), SLIP)
    assert (result.outcome, result.arrested) == (outcome, outcome == "held_on")


def test_a_safety_line_fails_on_a_critical_failure():
    result, summary = play(Round(THIEF, WALL, State(progress_ft=8), safety_line=True), {**SLIP, "climb": 18})
    assert result.outcome == "fell"
    assert "safety line does not hold" in summary


@pytest.mark.parametrize("line", [{"safety_line": True}, {"line_ft": 100}])
def test_a_rescuer_on_a_line_is_never_pulled_off(line):
    catch = Round(replace(THIEF, name=None), CASTLE, State(progress_ft=44), **line)
    roller = Roller({"catch": 10, "hold": 18, "obstacle_hold": 3}, None)
    result = try_catch_alone(catch, roller)
    assert (result.outcome, result.obstacle.skill) == ("missed", 16)
    assert "Taking the weight, the rescuer must hold on." in catch_summary(catch, result, roller.rolls)


@pytest.mark.parametrize(("talent", "rolled"), [({"catfall": True}, []), ({"acrobatics": 12}, ["landing_2"])])
def test_a_short_fall_that_is_landed_well_does_no_damage(talent, rolled):
    climber, roller = replace(THIEF, **talent), Roller({"landing_2": 9}, None)
    fall = land(climber, WALL, 12, roller, "fall_damage_2")
    assert (fall.distance_ft, fall.damage, [roll.name for roll in roller.rolls]) == (12, 0, rolled)
    assert landing_line(climber, WALL, fall).endswith("a fall so short does no damage.")


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ({"landing": 19}, "3d6 show 3 to 18"),
        ({"fall_damage": 8}, "only beside its 'landing'"),
        ({"landing": 9, "fall_damage": 12}, "A d6 shows 1 to 6"),
    ],
)
def test_a_falls_rolls_are_checked_before_any_die(dice, message):
    with pytest.raises(Invalid, match=message):
        expect_fall(replace(THIEF, acrobatics=12), WALL, 20, Roller(dice, None))


def check(dice, **options):
    made, roller = Check(**{"climber": TgsClimber(10, 10), **options}), Roller(dice, seeded("scene"))
    result = resolve_check(made, roller)
    return result.consequence, check_summary(made, result, roller.rolls)


@pytest.mark.parametrize(("tethered", "code"), [(True, "lost_item"), (False, "deadly_fall")])
def test_a_rope_that_holds_spares_only_a_tethered_climber(tethered, code):
    consequence, summary = check({"check": 1}, obstacle=TgsObstacle(severity=3), tethered=tethered, rope_holds=True)
    assert (consequence.code, "The rope holds" in summary) == (code, tethered)


@pytest.mark.parametrize(
    ("row", "fatigue"), [(Row("setback", "A"), 1), (Row("setback", "A", fatigue=0), 0), (Row("ice", "A", fatigue=2), 2)]
)
def test_fatigue_with_no_empty_slot_means_dropping_something(row, fatigue):
    options = {"climber": TgsClimber(10, 10, empty_slots=0), "obstacle": TgsObstacle(consequences=(row,))}
    consequence, summary = check({"check": 1}, **options)
    assert (consequence.fatigue, "must drop something" in summary) == (fatigue, fatigue > 0)
