"""Spending a go to make a climb easier, and hauling in Cairn."""

import pytest

from tests.api.menus import actions, offered, standing
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, WALL

AVERAGE = {"strength": 10, "dexterity": 10}
LADEN = {"name": "Doug", **DOUG, "encumbrance": 3, "weight_lb": 260}
UP = {"check": 6}


def cairn(table, obstacle=None, **party):
    options = party.pop("options", {})
    climbers = [AVERAGE | {"name": name} | own for name, own in party.items()]
    return table.start(climbers=climbers, obstacle=obstacle, **options)


def target(climb, name):
    """That of their next check, which is then taken back."""
    found = climb.act("checks", name, dice=UP)["result"]["target"]
    climb.act("undo")
    return found


def test_a_dropped_pack_takes_a_go_and_stays_behind_but_the_weight_to_haul_does_not_change(table):
    character_id = table.character(cp=LADEN | {"name": None})
    climb = table.start(obstacle=WALL, character_ids=[character_id], deadline=12)
    [drop] = offered(climb, "preparations", by=table.player)
    assert drop["odds"]["finished"] >= standing(climb, "Doug")["odds"]["finished"] + 0.03
    climb.take(drop["id"], by=table.player)
    assert standing(climb, "Doug")["odds"]["finished"] == pytest.approx(drop["odds"]["finished"])
    assert (climb.read()["round"], offered(climb, "preparations")) == (1, [])
    later = table.start(after=climb.id, obstacle=WALL).climber()["climber"]
    assert (later["encumbrance"], later["weight_lb"]) == (0, 260)
    assert table.gm.get(f"/v1/characters/{character_id}")["cp"]["encumbrance"] == 3
    climb.act("undo")
    assert (climb.read()["round"], climb.climber()["climber"]["encumbrance"]) == (0, 3)


def test_a_preparation_needs_firm_footing_and_something_to_change(table):
    climb = table.start(obstacle=CASTLE, climbers=[LADEN])
    assert climb.act("preparations", what="shed_armor", expect=409)["code"] == "nothing_to_prepare"
    for body in ({}, {"what": "pray"}):
        assert list(climb.act("preparations", expect=422, **body)["errors"]) == ["what"]
    climb.put("Doug", 20)
    assert climb.act("preparations", what="drop_pack", expect=409)["code"] == "not_on_footing"
    climb.put("Doug", 40)
    climb.act("preparations", what="Drop pack")
    assert climb.act("preparations", what="drop_pack", expect=409)["code"] == "nothing_to_prepare"


def test_a_preparation_that_does_not_pay_for_its_round_is_allowed_but_not_listed(table):
    climb = table.start(obstacle={"preset": "tree", "height_ft": 20}, climbers=[LADEN], deadline=1)
    assert offered(climb, "preparations") == []
    climb.act("preparations", what="drop_pack")
    assert climb.climber()["overtaken"]


@pytest.mark.parametrize(
    ("what", "own"), [("drop_pack", {"empty_slots": 2}), ("shed_armor", {"heavy_armor": True})], ids=["pack", "armour"]
)
def test_what_a_cairn_climber_leaves_behind_stays_behind(table, what, own):
    climb = cairn(table, Ann=own, Bo=own)
    assert target(climb, "Ann") == 5
    climb.act("preparations", "Ann", what=what, by=table.bound("Ann"))
    for each in (climb, table.start(after=climb.id)):
        assert (target(each, "Ann") < 5, target(each, "Bo")) == (True, 5)


def test_a_lantern_serves_the_whole_party_on_this_wall(table):
    climb = cairn(table, {"light": "dark"}, Ann={}, Bo={})
    assert (climb.menu()["conditions"], target(climb, "Bo")) == (["Dark"], 5)
    climb.act("preparations", "Ann", what="light_lantern")
    assert (climb.menu()["conditions"], target(climb, "Bo")) == ([], 4)
    assert climb.act("undo")["climb"]["obstacle"]["light"] == "dark"


def test_a_climber_stops_hurrying_for_their_own_next_check(table):
    climb = cairn(table, Ann={"empty_slots": 6}, Bo={}, options={"deadline": 9})
    climb.act("preparations", "Ann", what="stop_hurrying")
    assert (target(climb, "Ann"), target(climb, "Bo")) == (4, 5)
    climb.act("checks", "Ann", dice={"check": 3})
    assert target(climb, "Ann") == 5


def test_a_better_climber_takes_the_rope_from_a_comrade_at_the_start(table):
    climb = cairn(table, CLIFF, Ann={"dexterity": 16, "strength": 15}, Bo={"carries_rope": True, "strength": 6})
    [carry] = (each for each in offered(climb, "preparations", "Ann") if each["body"]["what"] == "carry_rope")
    menu = climb.take(carry["id"])["menu"]
    assert [each["carries_rope"] for each in menu["climbers"]] == [True, False]
    climb.act("checks", "Ann", dice=UP)
    assert climb.climber("Bo")["tethered"]
    assert climb.act("preparations", "Bo", what="carry_rope", expect=409)["code"] == "nothing_to_prepare"


def test_one_for_whom_the_wall_is_impossible_is_shown_a_way_up_and_not_the_way_out(table):
    climb = cairn(table, CLIFF, Ann={"strength": 5, "heavy_armor": True, "empty_slots": 2})
    while (menu := climb.menu(table.player))["suggested"]["id"].startswith("preparations"):
        assert not any(each["primary"] for each in offered(climb, "withdrawals"))
        climb.take(by=table.player)
    assert (menu["version"] > 1, menu["climbers"][0]["odds"]["finished"] > 0) == (True, True)


@pytest.fixture
def roped_up(table):
    """Three are at the top with the rope, and the knight is below."""
    party = {"Ann": {"strength": 7, "carries_rope": True}, "Bo": {"strength": 8}, "Cy": {"strength": 9}}
    climb = cairn(table, **party, Knight=BORIS)
    assert climb.act("hauls", "Knight", expect=409)["code"] == "no_rope_up"
    for name in party:
        climb.act("checks", name, dice=UP)
    return climb


def fatigue(climb):
    return [each["fatigue"] for each in climb.read()["climbers"]]


def test_the_fewest_and_strongest_haul_in_one_round_and_each_gains_a_fatigue(table, roped_up):
    before = roped_up.read()
    result = roped_up.take(offered(roped_up, "hauls", "Knight")[0]["id"], by=table.bound("Cy"))["result"]
    after = roped_up.read()
    assert (result["rolls"], after["status"], after["round"] - before["round"]) == ([], "ended", 1)
    assert fatigue(roped_up) == fatigue(table.start(after=roped_up.id)) == [0, 1, 1, 0]
    slots = [[each["climber"]["empty_slots"] for each in climb["climbers"]] for climb in (before, after)]
    assert [was - now for was, now in zip(*slots, strict=True)] == [0, 1, 1, 0]
    roped_up.act("undo")
    assert fatigue(roped_up) == [0, 0, 0, 0]


def test_cairn_haulers_need_15_str_after_their_wounds(roped_up):
    for haulers, code in ((["Cy"], "too_weak"), (["Cy", "Cy"], "too_weak"), (["Cy", "Knight"], "not_at_line")):
        assert roped_up.act("hauls", "Knight", hauler_ids=haulers, expect=409)["code"] == code
    roped_up.act("hauls", "Knight", hauler_ids=["Ann", "Bo"])
    roped_up.act("undo")
    roped_up.act("adjustments", "Bo", damage=1)
    assert roped_up.act("hauls", "Knight", hauler_ids=["Ann", "Bo"], expect=409)["code"] == "too_weak"
    roped_up.act("adjustments", "Cy", damage=9)
    assert "hauls" not in actions(roped_up)


def test_a_fallen_cairn_climber_can_be_hauled_unless_they_are_lost_to_the_drop(table):
    climb = cairn(table, {"severity": 2}, Ann={"strength": 15, "carries_rope": True}, Bo={}, Cy={})
    climb.act("checks", "Bo", dice={"check": 3})
    climb.act("checks", "Cy", dice={"check": 1})
    climb.act("checks", "Ann", dice=UP)
    assert climb.act("hauls", "Cy", expect=409)["code"] == "lost"
    climb.act("hauls", "Bo")
    assert climb.statuses() == ["finished", "finished", "fallen"]
