"""Routes, lines, hauls and hazards in a party, with no HTTP."""

from dataclasses import replace

import pytest

from handhold.play.actions.catches import CatchComrade, Release
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.hauls import Haul
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.lines import FixLine
from handhold.play.actions.plans import SetPlan
from handhold.play.actions.roster import Enter, Withdraw
from handhold.play.actions.turns import Move, TakeTurn
from handhold.rules.climb.party import Member, OwnDefaults
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.cp.state import State
from handhold.rules.refusals import Invalid, NotNow
from handhold.rules.tgs.values import Row, TgsClimber, TgsObstacle
from tests.play.party import Party, doug
from tests.support.table import CATCH, GOOD, PULLED, SLIP

# Three stone walls of 20 ft, with a ledge after the first, over a chasm.
TOWER = CpObstacle(sections=tuple(Section(20, "stone_wall", ledge=place == 0) for place in range(3)), drop_ft=30)
LOSE = {"hold": 18, "obstacle_hold": 10}
GREAT = {"climb": 4, "cp": 6, "bonus_cp": 6, "obstacle": 17}


def tower(*members, **defaults):
    return Party(*members, obstacle=TOWER, **{"has_rope": True, **defaults})


def with_a_line(*others):
    party = tower(doug("Top", 20), *others)
    party.do(FixLine(character_id="Top"))
    return party


def refusal(party, order):
    with pytest.raises(NotNow) as refused:
        party.do(order)
    return refused.value


@pytest.mark.parametrize(("rescuer_ft", "status"), [(12, "fallen"), (20, "fallen"), (24, "falling"), (36, "fallen")])
def test_only_a_climber_between_the_faller_and_the_ledge_can_catch_by_hand(rescuer_ft, status):
    party = tower(doug("Ann", 32, 5), doug("Bo", rescuer_ft, 9))
    party.do(TakeTurn(character_id="Ann", dice=SLIP))
    assert party["Ann"].status == status


@pytest.mark.parametrize(("from_ft", "fall_ft", "again_ft"), [(32, 12, 20), (12, 42, 0)])
def test_a_fallen_climber_starts_again_from_where_they_landed(from_ft, fall_ft, again_ft):
    party = tower(doug("Ann", from_ft, 5))
    party.do(TakeTurn(dice=SLIP))
    party.do(Enter())
    assert (party["Ann"].last_fall.distance_ft, party["Ann"].state) == (fall_ft, State(progress_ft=again_ft))


def test_a_move_stops_at_the_end_of_its_section():
    party = tower(doug("Ann", 32))
    party.do(TakeTurn(dice=GREAT, max_steps=0))
    party.do(Move(steps=3))
    assert party["Ann"].state == State(7, 0, 40)
    assert refusal(party, Move()).code == "no_round_to_spend"


def test_a_comrade_who_is_carried_into_a_new_section_leaves_their_pool_behind():
    party = tower(replace(doug("Ann"), state=State(5, 3, 38)), doug("Bo", 36, 16))
    party.do(TakeTurn(character_id="Ann", dice=SLIP))
    party.do(CatchComrade(character_id="Bo", dice=CATCH))
    assert party["Ann"].state == State(0, 3, 36)
    party.do(TakeTurn(character_id="Bo", dice=GOOD))
    assert party["Ann"].state == State(0, 0, 40)


@pytest.mark.parametrize(
    ("party", "code"),
    [
        (lambda: tower(doug("Ann", 20), has_rope=False), "no_rope"),
        (lambda: tower(doug("Ann", 0)), "no_footing"),
        (lambda: tower(doug("Ann", 40)), "no_footing"),
        (lambda: with_a_line(doug("Ann", 20)), "line_fixed"),
        (lambda: Party(doug("Ann", 10), obstacle=replace(TOWER, descending=True), has_rope=True), "no_footing"),
    ],
)
def test_a_line_that_cannot_be_is_neither_offered_nor_fixed(party, code):
    party = party()
    assert "lines" not in [offer["action"] for offer in party.offers("Ann")]
    assert refusal(party, FixLine(character_id="Ann")).code == code


def test_below_a_line_a_round_is_on_the_planned_way():
    party = with_a_line(doug("Ann"))

    def way():
        return next(offer["title"] for offer in party.offers("Ann") if offer["action"] == "turns")

    assert way() == "Climb a round"
    party.do(SetPlan(character_id="Ann", on_rope=True))
    assert way() == "Climb the rope"
    result = party.do(TakeTurn(character_id="Ann", dice=GOOD))
    assert (result["obstacle"].skill, party["Ann"].state.progress_ft) == (16, 20)
    assert refusal(party, TakeTurn(character_id="Ann", on_rope=True)).code == "not_below_line"


def test_a_line_holds_except_after_a_critical_failure():
    party = with_a_line(doug("Ann", 12, 5))
    assert party.do(TakeTurn(character_id="Ann", dice=SLIP | {"climb": 17}))["arrested"]
    assert party.do(TakeTurn(character_id="Ann", dice=SLIP))["outcome"] == "fell"


def test_outside_a_round_a_line_always_holds():
    party = with_a_line(doug("Ann", 12, 5), doug("Bo", 8, 9), doug("Cy", 4, 9))
    party.do(TakeTurn(character_id="Ann", dice=SLIP))
    assert party.do(CatchComrade(character_id="Cy", dice=PULLED))["outcome"] == "missed"
    party.do(CatchComrade(character_id="Bo", dice=CATCH))
    party.do(Release(character_id="Bo"))
    assert party.do(ThrowHazard(character_id="Bo", hold=True, dice=LOSE))["arrested"]
    assert [(party[name].status, party[name].state.cp) for name in ("Ann", "Bo")] == [("climbing", 0)] * 2


def test_advised_climbers_take_the_rope_when_a_line_is_fixed():
    party = tower(doug("Top", 20), replace(doug("Ann"), defaults=OwnDefaults(advised=True)), tactic="bank", deadline=15)
    said = party.do(FixLine(character_id="Top"))["summary"]
    assert party["Ann"].defaults.on_rope
    assert "On advice, Ann will keep" in said


def test_a_haul_needs_eight_times_basic_lift():
    # ST 14 has a Basic Lift of 39 lb, so one lifts 312 lb, and two 624.
    party = with_a_line(doug("Ogre", 12, 9, weight_lb=624), doug("Bo", 4))
    assert refusal(party, Haul(character_id="Ogre")).facts == {"weight_lb": 624, "lift_lb": 312}
    assert refusal(party, Haul(character_id="Ogre", hauler_ids=("Top", "Bo"))).code == "not_at_line"
    party.do(Haul(character_id="Bo"))
    assert refusal(party, Haul(character_id="Ogre", hauler_ids=("Top", "top"))).code == "too_heavy"
    party.do(Haul(character_id="Ogre"))
    assert party["Ogre"].state == State(0, 0, 20)
    assert [party[name].seconds for name in ("Top", "Bo", "Ogre")] == [120, 120, 60]


def test_fixing_a_line_says_who_is_too_heavy_to_haul():
    party = tower(doug("Top", 20), doug("Ogre", 12, 9, weight_lb=624), doug("Bo", 4))
    summary = party.do(FixLine(character_id="Top"))["summary"]
    assert "Bo may be hauled up.\nThose at the line cannot take the weight of Ogre." in summary


def test_one_who_fell_into_the_chasm_is_hauled_from_its_floor():
    party = with_a_line(doug("Ann", 12, 5))
    party.do(TakeTurn(character_id="Ann", dice=SLIP))
    assert party.do(Haul(character_id="Ann"))["seconds"] == 180
    assert party["Ann"].status == "climbing"


def test_a_haul_needs_a_line_with_someone_at_it():
    assert refusal(tower(doug("Ann")), Haul()).code == "no_line"
    party = with_a_line(doug("Ann"))
    party.do(Withdraw(character_id="Top"))
    assert refusal(party, Haul(character_id="Ann")).code == "nobody_at_line"


def test_hazards_add_up_and_wear_off_round_by_round():
    party = tower(doug("Ann", 4, 9))
    party.do(ThrowHazard(skill_modifier=-2, cp_loss=3, text="An arrow"))
    party.do(ThrowHazard(skill_modifier=-1, rounds=2))
    assert party["Ann"].state.cp == 6
    skills = [party.do(TakeTurn(dice=GREAT, max_steps=0, skill_modifier=1))["climber"].skill for _ in range(3)]
    assert skills == [14, 16, 17]


@pytest.mark.parametrize(
    ("progress_ft", "hazard", "status", "rolled"),
    [
        (4, {"cp_loss": 8}, "climbing", False),
        (4, {"cp_loss": 9}, "fallen", True),
        (4, {"hold": True}, "fallen", True),
        (20, {"hold": True}, "climbing", True),
    ],
)
def test_a_hazard_calls_for_the_hold_contest_when_asked_or_at_0_cp(progress_ft, hazard, status, rolled):
    party = tower(doug("Ann", progress_ft, 9))
    result = party.do(ThrowHazard(**hazard, skill_modifier=-3, dice=LOSE))
    assert party["Ann"].status == status
    assert [roll.target for roll in result["rolls"] if roll.name == "hold"] == [13] * rolled


def test_a_hazards_damage_roll_is_checked_before_any_die():
    with pytest.raises(Invalid, match="4d6 show"):
        tower(doug("Ann", 4, 9)).do(ThrowHazard(hold=True, dice={"hold": 3, "fall_damage": 999}))


def test_a_rows_fatigue_fills_slots_and_a_rope_that_holds_spares_the_worst():
    rows = (Row("tired", "Tired.", fatigue=2), Row("fall", "Fall.", ends_climb=True))
    ann = Member("Ann", TgsClimber(9, 9, empty_slots=5))
    party = Party(ann, obstacle=TgsObstacle(consequences=rows), rope_holds=True)
    party.do(MakeCheck(dice={"check": 1}, tethered=True))
    assert (party["Ann"].status, party["Ann"].climber.empty_slots) == ("climbing", 3)
    party.do(MakeCheck(dice={"check": 1}))
    assert (party["Ann"].status, party["Ann"].last_consequence.code) == ("fallen", "fall")
