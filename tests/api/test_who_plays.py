"""One-call climbs, names in place of ids, actors, and tokens that are bound to their climbers."""

import pytest

from tests.api.menus import actions, offered
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, GOOD, PARTY, SLIP, WALL

ANN, BO, CY = ({"name": name, **DOUG} for name in ("Ann", "Bo", "Cy"))


def test_a_climb_starts_in_one_call_and_makes_no_records(table):
    climb = table.start(obstacle=WALL, climbers=[ANN, DOUG], channel="#walls", actor="Kim", render=["discord"])
    started = climb.started
    assert (started["system"], started["name"], started["started_by"]) == ("cp", "The 20 ft stone wall", "Kim")
    assert [(each["name"], each["entered_by"]) for each in started["climbers"]] == [
        ("Ann", "Kim"),
        ("Climber 2", "Kim"),
    ]
    assert started["rendered"]["discord"].startswith("**The 20 ft stone wall: 2 climbing.**")
    entered = climb.act("entries", climber=BO, actor="Lee")["climb"]["climbers"][2]
    assert (entered["name"], entered["entered_by"]) == ("Bo", "Lee")
    assert table.gm.get("/v1/characters")["items"] == table.gm.get("/v1/obstacles")["items"] == []
    assert table.start(climbers=[BORIS], channel="#other").started["system"] == "tgs"
    assert [each["id"] for each in table.gm.get("/v1/climbs?channel=%23walls")["items"]] == [climb.id]


@pytest.mark.parametrize(
    ("order", "field", "says"),
    [
        ({"obstacle": WALL}, "character_ids", "climbers or after"),
        ({"climbers": [DOUG]}, "obstacle_id", "Needed"),
        ({"climbers": [DOUG], "obstacle": WALL, "obstacle_id": "x"}, "obstacle", "not both"),
        ({"climbers": [DOUG], "obstacle": {"preset": "tree"}}, "obstacle.height_ft", "Needed"),
        ({"climbers": [DOUG, {"st": 9, "climing": 9}], "obstacle": WALL}, "climbers.1.climing", "'climbing'"),
        ({"climbers": [BORIS], "fair": {}}, "fair", "Only a CP climb"),
        ({"climbers": [BORIS], "has_rope": True}, "has_rope", "TGS"),
    ],
)
def test_a_start_that_cannot_be_names_the_field(table, order, field, says):
    assert says in table.gm.post("/v1/climbs", order, 422)["errors"][field][0]


def test_a_summary_says_where_everyone_is(table):
    climb = table.start(obstacle=WALL, climbers=[ANN, BO, CY], name="The keep", as_written=True)
    climb.act("turns", "Ann", dice=GOOD)
    climb.act("withdrawals", "Cy")
    assert table.player.get(climb.path, headers={"Accept": "text/plain"}).text.splitlines() == [
        "The keep: 2 climbing and 1 withdrawn.",
        "Ann is 4 ft up, with 16 ft to go, on 3 CP.",
        "Bo is at the start, on 0 CP.",
        "Cy has withdrawn.",
    ]
    assert "<strong>The keep" in table.player.get(f"{climb.path}?render=html")["rendered"]["html"]


def test_a_name_will_do_for_an_id_if_only_one_has_it(table):
    table.character("Zoë of the Long Name That Goes On and On")
    climb = table.start(obstacle=WALL, character_ids=["ZOË of the  long name that goes on and on"], climbers=[ANN, BO])
    assert climb.act("turns", character_id=" ann ", dice=GOOD)["result"]["summary"].startswith("Ann ")
    assert table.gm.get(f"{climb.path}/odds?character_id=BO")["summary"].startswith("Bo")
    climb.act("turns", character_id="Nobody", expect=404)
    climb.act("entries", climber=ANN)
    assert "2 are called Ann" in climb.act("turns", character_id="Ann", expect=422)["detail"]


def test_a_party_goes_on_as_it_left_the_last_climb(table):
    first = table.start(climbers=[{"name": "Boris", **BORIS, "empty_slots": 3}], obstacle=CLIFF)
    first.act("checks", dice={"check": 3})
    assert first.climber("Boris")["last_consequence"]["code"] == "setback"
    [boris] = table.start(after=first.id).started["climbers"]
    assert (boris["character_id"], boris["climber"]["empty_slots"], boris["rounds"]) == (first.ids["Boris"], 2, 0)
    assert (
        table.gm.post("/v1/climbs", {"after": first.id, "system": "cp", "obstacle": WALL}, 422)["code"]
        == "wrong_system"
    )


def test_an_events_actor_is_the_label_or_else_the_tokens_name(table):
    climb = table.start(obstacle=WALL, climbers=[ANN])
    bot = table.bound("ann", name="The bot")
    climb.act("plans", reserve=2, by=bot, actor="Kim")
    climb.act("rounds", by=bot)
    climb.act("undo")
    assert [event["actor"] for event in climb.events(table.player)] == ["Kim", "The bot", None]


def test_a_bound_token_acts_for_nobody_else_by_any_route(table):
    climb = table.start(obstacle=WALL, climbers=[ANN, BO], has_rope=True)
    ann = table.bound(climb.ids["Ann"])
    assert ann.get("/v1/campaigns/current")["character_ids"] == [climb.ids["Ann"]]
    assert table.player.get("/v1/campaigns/current")["character_ids"] is None
    assert [bool(offered(climb, name=name, by=ann)) for name in climb.ids] == [True, False]
    bodies = {"moves": {"steps": 1}, "plans": {"reserve": 2}, "preparations": {"what": "drop_pack"}}
    for action in (*bodies, "turns", "catches", "landings", "releases", "withdrawals", "lines", "hauls"):
        for bo in (climb.ids["Bo"], "bo"):
            climb.act(action, character_id=bo, by=ann, expect=403, **bodies.get(action, {}))
    climb.act("rounds", character_ids=["Ann", "Bo"], by=ann, expect=403)
    climb.act("rounds", by=ann)
    assert [event["character_id"] for event in climb.events()] == [climb.ids["Ann"]]

    others = table.start(climbers=[BORIS])
    others.act("checks", by=ann, expect=403)
    elsewhere = table.start(obstacle=WALL, climbers=[CY])
    elsewhere.act("rounds", by=ann, expect=403)
    assert offered(elsewhere, by=ann) == []


def test_a_bound_token_lands_a_comrade_only_if_it_could_catch_them(table):
    climb = table.start(obstacle=WALL, climbers=[ANN, BO, CY])
    for name, progress_ft in {"Ann": 4, "Bo": 8, "Cy": 12}.items():
        climb.put(name, progress_ft)
    climb.act("turns", "Bo", dice=SLIP)
    below, above = table.bound("Ann"), table.bound("Cy")
    assert [actions(climb, "Bo", by) for by in (below, above)] == [{"landings"}, set()]
    climb.act("landings", by=above, expect=403)
    climb.act("catches", "Ann", by=above, expect=403)
    climb.act("landings", by=below)


def test_a_bound_token_hauls_a_comrade_only_if_it_pulls(table):
    climb = table.start(obstacle=CASTLE, climbers=PARTY, has_rope=True)
    climb.put("Thief", 40)
    climb.put("Fighter", 40, cp=0)
    climb.act("lines", "Thief")
    thief, scout = table.bound("Thief"), table.bound("Scout")
    climb.act("hauls", "Wizard", by=scout, expect=403)
    climb.act("hauls", "Wizard", by=scout, hauler_ids=["Scout", "Thief"], expect=403)
    climb.act("hauls", "Wizard", by=thief, hauler_ids=["Fighter"], expect=403)
    climb.act("hauls", "Wizard", by=thief)


def test_only_a_players_token_is_bound_and_only_to_someone_who_exists(table):
    tokens = "/v1/campaigns/current/tokens"
    table.gm.post(tokens, {"role": "gm", "character_ids": [table.character()]}, 422)
    table.gm.post(tokens, {"role": "player", "character_ids": ["Nobody"]}, 404)
