"""Lighter replies, who may repeat a request, and keeping odds out of the lock."""

import pytest
from handhold.odds.deferral import deferring

from handhold.odds import party, route
from handhold.odds.cp import cp_odds
from handhold.play.actions import turns
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Round
from tests.support.table import CATCH, DOUG, GOOD, SLIP, WALL

TEXT = {"Accept": "text/plain"}


@pytest.mark.parametrize("prefer", ["return=minimal", 'wait=5, RETURN="minimal"; x=1'])
def test_a_minimal_reply_has_the_version_in_place_of_the_climb(table, prefer):
    climb = table.climb(tactic="bank")
    turn = climb.act("turns", dice=GOOD, headers={"Prefer": prefer})
    assert (turn.json.keys(), turn["version"], turn.headers["Preference-Applied"]) == (
        {"result", "version"},
        1,
        "return=minimal",
    )
    assert climb.act("rounds", headers={"Prefer": prefer})["version"] == 2


def test_a_start_says_where_the_climb_is_even_when_it_is_repeated(table):
    order, key = {"climbers": [DOUG], "obstacle": WALL}, {"Idempotency-Key": "start"}
    started = table.gm.post("/v1/climbs", order, headers=key)
    again = table.gm.post("/v1/climbs", order, headers=key | TEXT)
    assert started.headers["Location"] == again.headers["Location"] == f"/v1/climbs/{started['id']}"
    assert again.text.endswith(f"The climb's id is {started['id']}\n")


@pytest.mark.parametrize(
    ("action", "order"), [("turns", {"character_id": "Doug"}), ("rounds", {"character_ids": ["Doug"]})]
)
def test_a_repeat_is_refused_to_one_who_could_not_make_the_request(table, action, order):
    climb, key = table.climb("Doug", "Ann"), {"Idempotency-Key": "once"}
    doug, ann = (table.bound(climb.ids[name]) for name in ("Doug", "Ann"))
    first = climb.act(action, by=doug, headers=key, **order)
    climb.act(action, by=ann, headers=key, expect=403, **order)
    assert climb.act(action, by=doug, headers=key, **order).content == first.content
    table.gm.patch(climb.path, {"hidden": True})
    climb.act(action, by=doug, headers=key, expect=404, **order)


def test_a_rescuer_may_repeat_a_landing(table):
    climb, key = table.climb("Doug", "Ann", roped=True), {"Idempotency-Key": "land"}
    climb.put("Doug", 16)
    climb.act("turns", "Doug", dice=SLIP)
    first, again = (climb.act("landings", "Doug", by=table.bound(climb.ids["Ann"]), headers=key) for _ in range(2))
    assert again.content == first.content


def test_odds_are_worked_out_while_the_campaign_is_free_for_others_to_write(table, monkeypatch):
    climb = table.climb("Doug", "Ann", roped=True, advised=True)
    other, build, written = table.climb(), route.build_chain, []

    def write_meanwhile(dice):
        written.append(other.act("plans", reserve=2).status)
        return build(dice)

    monkeypatch.setattr(route, "build_chain", write_meanwhile)
    for action, name, order in (
        ("adjustments", "Doug", {"progress_ft": 16}),
        ("hazards", "Ann", {"skill_modifier": -1}),
        ("rounds", None, {"character_ids": ["Ann"]}),
        ("turns", "Doug", {"dice": SLIP}),
        ("catches", "Ann", {"dice": CATCH, "grip": "rope"}),
    ):
        party._remembered.cache_clear()
        before = len(written)
        climb.act(action, name, **order)
        assert len(written) > before or action == "turns"
    assert climb.read()["version"] == 5


def test_odds_that_are_not_deferred_fail_under_the_lock():
    with deferring([]), pytest.raises(RuntimeError, match="while a lock was held"):
        cp_odds(Round(CpClimber(10), CpObstacle(**WALL)), 5)


def test_an_action_that_starts_again_for_its_odds_rolls_the_same_dice(table, monkeypatch):
    climb, play, rolled = table.climb(advised=True), turns.take_turn, []
    climb.act("hazards", skill_modifier=-1)

    def watched(scene, *given):
        result = play(scene, *given)
        rolled.append(list(scene.roller.rolls))
        return result

    monkeypatch.setattr(turns, "take_turn", watched)
    climb.act("turns")
    first, second = rolled
    assert first == second
