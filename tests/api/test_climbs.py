import pytest

from tests.api.menus import actions, offered
from tests.support.table import BORIS, DOUG, GOOD, SLIP, WALL

AVERAGE = {"strength": 10, "dexterity": 10}


def test_a_stored_round_is_the_stateless_round(api, table):
    stored = table.climb(seed="moss").act("turns")["result"]
    alone = api.post("/v1/cp/turns", {"climber": {**DOUG, "name": "Doug"}, "obstacle": WALL, "seed": "moss"}).json
    assert {name: stored[name] for name in alone if name != "effects"} == {
        n: v for n, v in alone.items() if n != "effects"
    }


def test_a_seed_rolls_anew_for_each_version_and_place(table):
    climb = table.climb("Doug", "Ann", seed=1)
    rolls = [str(climb.act("turns", name, max_steps=0)["result"]["rolls"]) for name in ("Doug", "Doug", "Ann")]
    other = table.climb("Doug", "Ann", seed=1).act("turns", "Ann")
    assert len({*rolls, str(other["result"]["rolls"])}) == 4


def test_doug_climbs_to_the_top(table):
    climb = table.climb()
    played = [climb.act("turns", dice=GOOD).json for _ in range(3)]
    assert [each["result"]["state"]["progress_ft"] for each in played] == [4, 12, 20]
    assert played[-1]["climb"] == climb.read()
    doug = climb.climber()
    assert [doug[name] for name in ("status", "rounds", "seconds", "version")] == ["finished", 3, 180, 3]
    assert offered(climb, by=table.player) == []
    assert [event["result"] for event in climb.events()] == [each["result"] for each in played]
    assert climb.act("turns", expect=409)["code"] == "not_climbing"
    assert [len(table.gm.get(f"/v1/climbs?status={status}")["items"]) for status in ("ended", "active")] == [1, 0]


def test_a_lone_climber_lands_at_once(table):
    climb = table.climb()
    climb.put("Doug", 12)
    result = climb.act("turns", dice={**SLIP, "fall_damage": 11})["result"]
    assert result["falls"] == [result["fall"]]
    assert (result["fall"]["distance_ft"], result["fall"]["dice"], result["fall"]["damage"]) == (12, "3d", 11)
    assert (climb.read()["status"], climb.climber()["state"]["progress_ft"]) == ("ended", 12)
    assert (actions(climb, "Doug"), actions(climb, by=table.player)) == ({"entries", "adjustments"}, set())


def test_options_last_for_one_round(table):
    climb = table.climb(tactic="build")
    assert climb.act("turns", dice=GOOD, combat=True, tactic="inflict")["result"]["seconds"] == 5
    result = climb.act("turns", dice=GOOD)["result"]
    assert (result["seconds"], result["state"]["obstacle_cp"]) == (60, 1)


def test_moves_spend_at_the_last_rounds_cost_and_keep_one_cp(table):
    climb = table.climb()
    climb.put("Doug", 0, cp=10)
    assert climb.act("moves", steps=1, expect=409)["code"] == "no_round_to_spend"
    climb.act("turns", dice=GOOD, max_steps=0, combat=True)
    assert climb.act("moves", steps=2, expect=409)["code"] == "not_enough_cp"
    assert climb.act("moves", steps=1)["climb"]["climbers"][0]["state"] == {
        "cp": 7,
        "obstacle_cp": 0,
        "progress_ft": 1,
    }
    assert climb.act("moves", steps=1, expect=409)["code"] == "not_enough_cp"


def test_a_move_stops_at_the_end_and_never_follows_a_failure(table):
    climb = table.climb()
    climb.put("Doug", 15, cp=16)
    climb.act("turns", dice={"climb": 17, "obstacle": 17})
    climb.act("moves", steps=1, expect=409)
    climb.act("turns", dice=GOOD, max_steps=0)
    assert "reaches the top" in climb.act("moves", steps=99)["result"]["summary"]
    assert climb.climber()["state"] == {"cp": 4, "obstacle_cp": 0, "progress_ft": 20}


def test_a_climb_outlives_edits_and_deletes(table):
    climb = table.climb()
    table.gm.patch(f"/v1/characters/{climb.ids['Doug']}", {"cp": {"st": 3}})
    table.gm.delete(f"/v1/characters/{climb.ids['Doug']}")
    table.gm.delete(f"/v1/obstacles/{climb.read()['obstacle_id']}")
    assert climb.act("turns", dice=GOOD)["result"]["moved_ft"] == 4
    table.gm.delete(climb.path)
    table.gm.get(f"{climb.path}/events", 404)


def test_a_party_must_say_who_acts(table):
    climb = table.climb("Doug", "Ann")
    assert list(climb.act("turns", expect=422)["errors"]) == ["character_id"]
    climb.act("turns", character_id="nobody", expect=404)


def test_an_action_needs_no_body(table):
    assert table.gm.post(f"{table.climb().path}/turns")["climb"]["version"] == 1


def test_each_system_refuses_the_others_actions_and_values(table):
    cp, tgs = table.climb(), table.climb(system="tgs")
    for climb, action in ((cp, "checks"), (tgs, "turns"), (tgs, "catches")):
        assert climb.act(action, expect=409)["code"] == "wrong_system"
    order = {"system": "cp", "obstacle_id": cp.read()["obstacle_id"], "character_ids": [cp.ids["Doug"]]}
    for change in ({"hurried": True}, {"character_ids": [tgs.ids["Doug"]]}, {"character_ids": [cp.ids["Doug"]] * 2}):
        assert list(table.gm.post("/v1/climbs", order | change, 422)["errors"]) == list(change)


@pytest.mark.parametrize(
    ("roll", "status", "empty_slots"), [(4, "finished", 1), (3, "climbing", 0), (2, "climbing", 1), (1, "fallen", 1)]
)
def test_a_stored_check(table, roll, status, empty_slots):
    [boris] = table.climb(system="tgs").act("checks", dice={"check": roll})["climb"]["climbers"]
    assert (boris["status"], boris["climber"]["empty_slots"]) == (status, empty_slots)


def test_fatigue_takes_no_slot_that_is_not_there(table):
    climb = table.climb(system="tgs", climbers={"Doug": {**BORIS, "empty_slots": 0}})
    assert climb.act("checks", dice={"check": 3})["result"]["summary"].endswith("Doug has 0 empty slots.")


def test_an_impossible_check_leaves_the_climber_climbing(table):
    climb = table.climb(system="tgs", climbers={"Doug": {**BORIS, "strength": 10}}, hurried=True)
    assert climb.act("checks", expected_climber_version=0)["result"]["resolution"] == "impossible"
    assert climb.act("checks", expected_climber_version=0, expect=409)["code"] == "stale_version"
    assert climb.act("checks", hurried=False, dice={"check": 5})["result"]["success"]


def test_once_the_ropes_carrier_is_up_the_rest_are_tethered(table):
    climb = table.climb(
        "Lead", "Next", system="tgs", obstacle={}, climbers={"Lead": {**AVERAGE, "carries_rope": True}, "Next": AVERAGE}
    )
    assert climb.act("checks", "Lead", dice={"check": 4})["result"]["target"] == 4
    assert climb.climber("Next")["tethered"]
    assert climb.act("checks", "Next", dice={"check": 3}, tethered=False)["result"]["success"]
    climb.act("undo")
    climb.act("undo")
    assert not climb.climber("Next")["tethered"]


def test_events_page_from_a_version_and_render(table):
    climb = table.climb()
    for _ in range(3):
        climb.act("turns", by=table.player, max_steps=0)
    page = table.player.get(f"{climb.path}/events?after=1&limit=1&render=roll20&render=html").json
    [event] = page["items"]
    assert (event["version"], event["role"], event["action"], page["next"]) == (2, "player", "turns", "2")
    assert event["result"]["rendered"].keys() == {"roll20", "html"}


def test_stored_odds_start_from_where_the_climber_is(api, table):
    climb = table.climb(tactic="strike")
    state = climb.act("turns", dice=GOOD, tactic="inflict")["result"]["state"]
    assert table.player.get(f"{climb.path}/odds", 422)["code"] == "tactic_needed"
    asked = {
        "climber": {**DOUG, "name": "Doug"},
        "obstacle": WALL,
        "state": state,
        "tactic": "bank",
        "reserve": 6,
        "rounds": 9,
    }
    assert (
        table.player.get(f"{climb.path}/odds?tactic=bank&reserve=6&rounds=9").json
        == api.post("/v1/cp/odds", asked).json
    )
    climb.act("withdrawals")
    table.player.get(f"{climb.path}/odds?tactic=bank", 409)


def test_stored_tgs_odds_cover_those_still_climbing(table):
    climb = table.climb("A", "B", "C", system="tgs")
    climb.act("withdrawals", "A")
    assert table.gm.get(f"{climb.path}/odds")["all_up"] == 0.25
    assert table.gm.get(f"{climb.path}/odds?character_id={climb.ids['B']}")["results"][0]["chance"] == 0.5
