import pytest

from tests.api.menus import offered
from tests.support.table import CATCH, GOOD, SLIP


def test_entries_add_a_newcomer_and_restart_the_withdrawn(table):
    climb = table.climb()
    climb.act("turns", dice=GOOD)
    assert climb.act("entries", "Doug", expect=409)["code"] == "already_entered"
    climb.act("withdrawals")
    assert climb.read()["status"] == "ended"
    climb.act("entries", "Doug")
    climb.ids["Ann"] = table.character("Ann")
    assert climb.act("entries", "Ann")["result"]["summary"] == "Ann joins the climb."
    assert [(each["status"], each["state"]["progress_ft"], each["version"]) for each in climb.read()["climbers"]] == [
        ("climbing", 0, 3),
        ("climbing", 0, 4),
    ]


def test_adjustments_merge_into_the_copies_and_defaults(table):
    climb = table.climb("Doug", "Ann")
    climb.put("Doug", 4, cp=16)
    told = climb.act(
        "adjustments", "Doug", climber={"climbing": 12}, defaults={"reserve": "6"}, obstacle={"extra_modifier": -2}
    )
    assert told["result"]["summary"].splitlines()[0] == (
        "The GM rules: the wall is 2 harder; Doug's Climbing is 12 instead of 16, Doug's reserve is 6 CP "
        "instead of 1 CP "
        "and Doug has 12 CP instead of 16."
    )
    before = climb.read()["defaults"]
    assert (before["tactic"], before["combat"]) == ("inflict", False)
    climb.act("adjustments", defaults={"tactic": "Bank", "combat": True})
    climb.act("adjustments", defaults={"combat": None})
    assert climb.read()["defaults"] == before | {"tactic": "bank"}
    assert [climb.climber(name)["defaults"]["reserve"] for name in ("Doug", "Ann")] == [6, 1]
    assert climb.climber("Ann")["version"] == 0
    assert "Now it is combat time." in climb.act("undo")["result"]["summary"]


def test_status_follows_progress_and_height(table):
    climb = table.climb("Doug", "Ann")
    climb.put("Doug", 20)
    climb.put("Ann", 12)
    assert climb.statuses() == ["finished", "climbing"]
    climb.act("adjustments", obstacle={"height_ft": 10})
    assert (climb.statuses(), climb.climber("Ann")["state"]["progress_ft"]) == (["finished", "finished"], 10)
    climb.act("adjustments", obstacle={"height_ft": 30})
    assert climb.statuses() == ["climbing", "climbing"]


def test_a_comrade_put_on_the_ground_does_not_fall_from_it(table):
    climb = table.climb("Doug", "Ann")
    for name in climb.ids:
        climb.put(name, 8)
    climb.act("turns", "Doug", dice=SLIP)
    climb.act("catches", "Ann", dice=CATCH)
    climb.put("Ann", 0)
    assert climb.act("releases", "Ann")["result"]["falls"] == []
    assert (climb.climber()["status"], climb.climber()["state"]["progress_ft"]) == ("climbing", 0)


@pytest.mark.parametrize(
    ("name", "order", "path"),
    [
        ("Doug", {"state": {"cp": 17}}, "state.cp"),
        ("Doug", {"state": {"progress_ft": 21}}, "state.progress_ft"),
        ("Doug", {"climber": {"strength": 9}}, "climber.strength"),
        ("Doug", {"defaults": {"tactic": "bank"}}, "defaults.tactic"),
        ("Doug", {"defaults": {"tethered": True}}, "defaults.tethered"),
        (None, {"defaults": {"reserve": 3}}, "character_id"),
        (None, {"obstacle": {"height_ft": None}}, "obstacle.height_ft"),
        (None, {}, "body"),
    ],
)
def test_a_bad_adjustment_is_named(table, name, order, path):
    assert list(table.climb("Doug", "Ann").act("adjustments", name, expect=422, **order)["errors"]) == [path]


def test_undo_walks_back_past_other_undos_and_the_log_keeps_all(table):
    climb = table.climb()
    assert climb.act("undo", expect=409)["code"] == "nothing_to_undo"
    climb.act("turns", dice=GOOD)
    climb.act("turns", dice=GOOD)
    assert climb.act("undo", undoes=1, expect=409)["code"] == "not_latest"
    [offer] = offered(climb, "undo")
    climb.act("undo", **offer["body"])
    climb.act("undo", **offer["body"], expect=409)
    climb.act("turns", dice=SLIP)
    assert "takes this back: Doug loses hold" in climb.act("undo")["result"]["summary"]
    climb.act("undo", undoes=1)
    assert [event["undoes"] for event in climb.events()] == [None, None, 2, None, 4, 1]
    doug = climb.climber()
    assert (doug["state"]["cp"], doug["rounds"], doug["version"], offered(climb, "undo")) == (0, 0, 6, [])
