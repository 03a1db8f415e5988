"""Damage, injury and tiredness, and what they do to a climber."""

import pytest

from tests.api.menus import actions, offered, standing
from tests.support.table import CATCH, DOUG, GOOD, SLIP, WALL

HURT = DOUG | {"injury": 5}


def health(climb, name="Doug"):
    return [climb.climber(name)[field] for field in ("damage", "health_left", "down")]


def hauling(table, hauler, weight_lb):
    climb = table.climb(
        "Doug", "Load", climbers={"Doug": hauler, "Load": DOUG | {"weight_lb": weight_lb}}, has_rope=True
    )
    climb.put("Doug", 20, cp=0)
    climb.act("lines", "Doug")
    return climb


def test_injury_and_damage_come_off_hp_and_the_character_is_never_changed(table):
    climb = table.climb(climbers={"Doug": HURT})
    stored = table.gm.get(f"/v1/characters/{climb.ids['Doug']}").json
    assert health(climb) == [0, 9, False]
    result = climb.act("hazards", text="An arrow", damage=8)["result"]
    assert (result["wounds"], health(climb)) == ([{"character_id": climb.ids["Doug"], "damage": 8}], [8, 1, False])
    assert "1 of 14 HP" in standing(climb, "Doug")["standing"]
    assert "down" in climb.act("hazards", damage=1)["result"]["summary"]
    later = {"after": climb.id, "obstacle": WALL}
    assert health(climb) == health(table.start(**later)) == [9, 0, True]
    assert table.gm.post("/v1/climbs/previews", later)["climbers"][0]["damage"] == 9
    assert table.gm.get(f"/v1/characters/{climb.ids['Doug']}").json == stored
    climb.act("undo")
    assert health(climb) == [8, 1, False]


@pytest.mark.parametrize(
    ("hazard", "skills"),
    [
        ({"damage": 2}, [14, 16]),
        ({"damage": 9}, [12, 16]),
        ({"damage": 9, "skill_modifier": -1, "rounds": 2}, [15, 15]),
    ],
)
def test_a_hazards_damage_gives_shock_for_one_round_unless_it_has_its_own_modifier(table, hazard, skills):
    climb = table.climb()
    climb.act("hazards", **hazard)
    assert [climb.act("turns", dice=GOOD, max_steps=0)["result"]["rolls"][0]["target"] for _ in range(2)] == skills


def test_every_result_lists_the_wounds_that_it_did(table):
    climb = table.climb(climbers={"Doug": DOUG | {"luck": 1}}, uses_luck=True)
    climb.put("Doug", 12)
    slip = {"hold": 18, "obstacle_hold": 10, "fall_damage": 7}
    hit = climb.act("hazards", damage=2, hold=True, dice=slip)["result"]
    assert (sum(each["damage"] for each in hit["wounds"]), health(climb)[0]) == (9, 9)
    again = climb.act("rerolls", dice={"luck": 3, "luck_2": 3})["result"]
    assert ([each["damage"] for each in again["wounds"]], health(climb)[0]) == ([2], 2)
    assert climb.act("turns", dice=GOOD)["result"]["wounds"] == climb.act("undo")["result"]["wounds"] == []


def test_a_fast_forward_lists_the_wounds_of_all_its_turns(table):
    climb = table.start(obstacle=WALL, climbers=[{"st": 5, "dx": 5}] * 2, as_written=True, seed="wounds")
    climb.put("Climber 1", 16, cp=0)
    wounds = climb.act("rounds", until="end", max_rounds=5)["result"]["wounds"]
    assert wounds == [{"character_id": climb.ids["Climber 1"], "damage": health(climb, "Climber 1")[0]}]


@pytest.mark.parametrize("system", ["cp", "tgs"])
def test_the_gm_corrects_the_damage_for_armour_or_first_aid(table, system):
    climb = table.climb(system=system)
    assert not any(each["id"].endswith(".damage") for each in offered(climb))
    assert climb.act("adjustments", damage=30)["result"]["wounds"] == []
    [correct] = (each for each in offered(climb) if each["id"].endswith(".damage"))
    assert {name: each["default"] for name, each in correct["inputs"]["properties"].items()} == {"damage": 30}
    climb.take(correct["id"], by=table.player, damage=0, expect=403)
    assert health(climb)[2]
    climb.take(correct["id"], damage=0)
    assert health(climb) == [0, {"cp": 14, "tgs": 16}[system], False]


def test_a_tired_climber_has_half_their_st_for_their_level_and_keeps_the_rest(table):
    rested = {"st": 15, "dx": 7, "climbing": 17, "climbing_based_on": "st"}
    climbers = table.start(obstacle=WALL, climbers=[rested, rested | {"tired": True}]).started["climbers"]
    assert [(each["figures"]["skill"], each["figures"]["cp_dice"], each["health_left"]) for each in climbers] == [
        (17, "1d+3", 15),
        (10, "1d+3", 15),
    ]


@pytest.mark.parametrize(
    ("hauler", "lift_lb"),
    [
        ({"st": 12}, 232),
        ({"st": 7}, 78),
        ({"st": 13, "tired": True}, 78),
        ({"st": 12, "basic_lift": 40}, 320),
        ({"st": 12, "basic_lift": 40, "tired": True}, 80),
    ],
)
def test_a_hauler_lifts_eight_times_their_basic_lift(table, hauler, lift_lb):
    assert hauling(table, hauler, lift_lb + 1).act("hauls", "Load", expect=409)["lift_lb"] == lift_lb
    hauling(table, hauler, lift_lb).act("hauls", "Load")


def test_one_who_is_down_hauls_nobody_and_catches_nobody(table):
    climb = hauling(table, DOUG, 100)
    climb.act("adjustments", "Doug", damage=14)
    assert "hauls" not in actions(climb)
    assert climb.act("hauls", "Load", hauler_ids=["Doug"], expect=409)["code"] == "down"
    climb = table.climb("Doug", "Ann", "Bo", climbers={"Ann": DOUG | {"injury": 14}})
    for name in climb.ids:
        climb.put(name, 8)
    climb.act("turns", "Doug", dice=SLIP)
    assert [each["character_id"] for each in offered(climb, "catches")] == [climb.ids["Bo"]]
    assert climb.act("catches", "Ann", dice=CATCH, expect=409)["code"] == "down"


@pytest.mark.parametrize(("system", "action"), [("cp", "turns"), ("tgs", "checks")])
def test_only_the_gm_plays_one_who_is_down_and_is_asked_first(table, system, action):
    climb = table.climb("Doug", "Ann", system=system)
    climb.act("adjustments", "Doug", damage=16)
    [go] = offered(climb, action, "Doug")
    assert (go["role"], "Doug" in go["confirm"], go["primary"]) == ("gm", True, False)
    assert action not in actions(climb, "Doug", table.player)
    climb.take(go["id"], by=table.player, expect=403)
    climb.act(action, "Doug", by=table.player, expect=403)
    for by in (table.player, table.gm):
        climb.act("rounds", by=by)
        assert climb.climber()["rounds"] == 0
        climb.act("undo")
    climb.take(go["id"])


def test_the_suggestion_only_hauls_one_who_is_down(table):
    climb = table.start(obstacle=WALL, climbers=[DOUG, {"name": "Ann", **DOUG, "injury": 20}])
    climb.put("Climber 1", 20)
    while climb.take(expect=(201, 409)).status == 201:
        pass
    assert [each["action"] for each in climb.events()[1:]] == ["lines", "hauls"]
    alone = table.start(obstacle=WALL, climbers=[DOUG | {"injury": 14}])
    assert "down" in alone.take(expect=409)["detail"]


def test_cairn_damage_comes_off_str_in_every_later_check(table):
    climb = table.start(climbers=[{"name": "Ann", "strength": 10, "dexterity": 10}])
    fall = climb.act("checks", dice={"check": 1, "fall_damage": 4})["result"]
    assert ([each["damage"] for each in fall["wounds"]], health(climb, "Ann")) == ([4], [4, 6, False])
    climb.act("entries", "Ann")
    for each in (climb, table.start(after=climb.id)):
        assert each.act("checks", dice={"check": 6})["result"]["elements"]["time"]["verdict"] == "no"
        assert each.climber("Ann")["climber"]["strength"] == 10
