from dataclasses import astuple, replace
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import PRESETS, CpObstacle
from handhold.rules.cp.round import Grip, Round, play_round_alone
from handhold.rules.cp.state import State
from handhold.rules.cp.tactics import Tactic
from handhold.rules.refusals import Invalid
from handhold.rules.rolls import Roller, Total, seeded
from handhold.text.cp import round_summary

SEEDS = st.integers(0, 10**6).map(str)


@st.composite
def rounds(draw):
    level = st.integers(0, 25)
    climber = draw(st.builds(CpClimber, level, dx=level, climbing=st.none() | level, encumbrance=st.integers(0, 4)))
    presets = st.sampled_from(list(PRESETS))
    obstacle = draw(st.builds(CpObstacle, presets, extra_modifier=st.integers(-6, 6), height_ft=st.integers(1, 90)))
    state = st.builds(State, st.integers(0, climber.cp_cap), st.integers(0, 20), st.integers(0, obstacle.height_ft - 1))
    return Round(
        climber,
        obstacle,
        draw(state),
        combat=draw(st.booleans()),
        tactic=draw(st.sampled_from(get_args(Tactic))),
        reserve=draw(st.integers(1, 10)),
        grip=draw(st.sampled_from(get_args(Grip))),
    )


@settings(max_examples=400)
@given(rounds(), SEEDS)
def test_a_round_keeps_its_bounds_and_accounts_for_every_change(round_, seed):
    roller = Roller({}, seeded(seed))
    result = play_round_alone(round_, roller)
    after = result.state
    assert (result.moved_ft > 0) <= after.cp <= round_.climber.cp_cap
    assert round_.state.progress_ft + result.moved_ft == after.progress_ft <= round_.obstacle.height_ft
    assert (result.outcome == "finished") == (after.progress_ft == round_.obstacle.height_ft)
    assert (result.outcome == "fell") == (result.fall is not None)
    changes = [(effect.cp, effect.obstacle_cp, effect.progress_ft) for effect in result.effects]
    assert tuple(map(sum, zip(astuple(round_.state), *changes, strict=True))) == astuple(after)
    assert f"rolls {roller.rolls[0].sum} " in round_summary(round_, result, roller.rolls)


@settings(max_examples=200)
@given(rounds(), SEEDS)
def test_a_results_rolls_sent_back_give_the_same_result(round_, seed):
    roller = Roller({}, seeded(seed))
    result = play_round_alone(round_, roller)
    for form in (lambda roll: roll.faces, lambda roll: roll.sum, lambda roll: Total(roll.total)):
        assert play_round_alone(round_, Roller({roll.name: form(roll) for roll in roller.rolls}, None)) == result


@given(rounds(), SEEDS, st.integers(3, 18))
def test_supplying_one_roll_moves_no_other(round_, seed, climb):
    free, given_one = Roller({}, seeded(seed)), Roller({"climb": climb}, seeded(seed))
    for roller in (free, given_one):
        play_round_alone(replace(round_, tactic="inflict"), roller)
    before, after = ({roll.name: roll.faces for roll in roller.rolls[1:]} for roller in (free, given_one))
    shared = before.keys() & after.keys()
    assert "obstacle" in shared
    assert {name: after[name] for name in shared} == {name: before[name] for name in shared}


NAMES = ["cp", "bonus_cp", "free_obstacle_cp", "obstacle_cp", "strike", "hold", "obstacle_hold", "fall_damage"]


@settings(max_examples=300)
@given(rounds(), SEEDS, st.dictionaries(st.sampled_from(NAMES), st.integers(1, 25), max_size=2))
def test_no_refusal_comes_after_a_die(round_, seed, supplied):
    roller = Roller(supplied, seeded(seed))
    try:
        play_round_alone(round_, roller)
        was_refused = False
    except Invalid:
        was_refused = True
    assert was_refused == (roller.rolls == [])
