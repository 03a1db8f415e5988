"""The party rules, with no HTTP."""

from dataclasses import replace

import pytest

from handhold.play.actions.catches import CatchComrade, Land, Release
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.roster import Withdraw
from handhold.play.actions.turns import Move, TakeTurn
from handhold.play.actions.undo import Undo
from handhold.rules.climb.party import Hold, Member
from handhold.rules.refusals import Forbidden, NotNow
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from tests.play.party import PLAYER, Party, doug
from tests.support.table import CATCH, GOOD, PULLED, SLIP


def with_ann_falling(bo_ft=4, **defaults):
    party = Party(doug("Ann", 12, 5), doug("Bo", bo_ft, 9), **defaults)
    party.do(TakeTurn(character_id="Ann", dice=SLIP))
    return party


@pytest.mark.parametrize(("bo_ft", "grip", "ann_ft"), [(4, "one_hand", 4), (16, "rope", 12)])
def test_a_catch_is_by_hand_when_in_reach_and_otherwise_by_rope(bo_ft, grip, ann_ft):
    party = with_ann_falling(bo_ft, roped=True)
    party.do(CatchComrade(character_id="Bo", dice=CATCH))
    assert (party["Ann"].held_by, party["Ann"].state.progress_ft) == (Hold("Bo", grip), ann_ft)


def test_a_fall_with_nobody_in_reach_lands_at_once():
    assert with_ann_falling(bo_ft=16)["Ann"].status == "fallen"


def test_a_rescuer_who_is_pulled_off_lands_with_the_faller():
    result = with_ann_falling().do(CatchComrade(character_id="Bo", dice=PULLED))
    assert [(fall.character_id, fall.distance_ft) for fall in result["falls"]] == [("Ann", 12), ("Bo", 4)]


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (TakeTurn(character_id="Bo"), "someone_falling"),
        (Withdraw(character_id="Ann"), "still_falling"),
        (Release(character_id="Bo"), "not_holding"),
        (Land(character_id="Bo"), "not_falling"),
        (MakeCheck(character_id="Bo"), "wrong_system"),
        (CatchComrade(character_id="Bo", grip="rope"), "not_roped"),
        (Land(expected_version=0), "stale_version"),
    ],
)
def test_an_illegal_order_is_refused_with_its_reason(order, code):
    with pytest.raises(NotNow) as refusal:
        with_ann_falling().do(order)
    assert refusal.value.code == code


def test_a_player_chooses_only_what_is_theirs():
    party = Party(doug("Ann"))
    with pytest.raises(Forbidden, match="'combat'"):
        party.do(TakeTurn(combat=False), PLAYER)
    assert party.do(TakeTurn(max_steps=0), PLAYER)["moved_ft"] == 0


def test_an_action_that_changes_nothing_still_gives_its_climber_a_new_version():
    party = Party(Member("Una", TgsClimber(5, 5)), Member("Bo", TgsClimber(9, 9)), obstacle=TgsObstacle())
    assert party.do(MakeCheck(character_id="Una"))["resolution"] == "impossible"
    assert (party["Una"].version, party["Bo"].version) == (1, 0)


def test_undo_restores_all_but_the_versions():
    party = Party(doug("Ann"))
    first = party["Ann"]
    party.do(TakeTurn(dice=GOOD, max_steps=0))
    party.do(Move(steps=1))
    assert party["Ann"].state.progress_ft == 4
    party.do(Undo())
    party.do(Undo())
    assert (party["Ann"], party.record.undoable) == (replace(first, version=4), None)
