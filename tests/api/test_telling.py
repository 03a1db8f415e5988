"""Nothing changes without saying so, and nothing is advised that is not on offer."""

import re

import pytest

from tests.api.menus import offered, standing
from tests.support.table import CASTLE, DOUG, PARTY, WALL

TALL = WALL | {"height_ft": 60}
GMS_REMEDIES = re.compile(r"make the surface|raise the scale|end combat|bank its|make the climb fair", re.IGNORECASE)


def make_fair(climb):
    return [each["id"] for each in offered(climb, "adjustments") if each["title"] == "Make the climb fair"]


@pytest.fixture
def on_the_rope(table):
    climb = table.start(obstacle=TALL, climbers=PARTY[:2])
    climb.put("Thief", 60)
    climb.act("lines", "Thief")
    assert climb.climber("Scout")["section"]["on_rope"]
    return climb


def test_combat_takes_nobody_off_the_rope_in_silence(on_the_rope):
    said = on_the_rope.act("adjustments", combat=True)["result"]["summary"]
    assert on_the_rope.climber("Scout")["section"]["on_rope"] or "rope" in said


@pytest.mark.parametrize("change", [{"combat": True}, {"harder_by": 8}, {"has_rope": False}])
def test_what_is_advised_after_a_change_is_on_offer(on_the_rope, change):
    result = on_the_rope.act("adjustments", **change)["result"]
    advice = " ".join([*(each["text"] for each in result["warnings"]), *on_the_rope.menu()["hints"]])
    titles = " ".join(each["title"] for each in offered(on_the_rope, name="Scout")).lower()
    is_on_rope = on_the_rope.climber("Scout")["section"]["on_rope"]
    assert "haul" in titles or "haul" not in advice
    assert "rope" in titles or is_on_rope or "take the rope" not in advice


@pytest.mark.parametrize("change", [{"combat": True}, {"harder_by": 3}])
def test_making_a_climb_fair_is_offered_only_if_it_changes_something(on_the_rope, change):
    before = on_the_rope.act("adjustments", **change)["climb"]
    for choice_id in make_fair(on_the_rope):
        after = on_the_rope.take(choice_id, with_climb=True)["menu"]["climb"]
        assert (after["obstacle"], after["defaults"]) != (before["obstacle"], before["defaults"])


def test_a_new_design_keeps_the_gms_rain(table):
    climb = table.start(obstacle=TALL, climbers=PARTY[:1], fair={})
    dry = standing(climb, "Thief")["odds"]["finished"]
    climb.act("adjustments", harder_by=2, text="Rain")
    climb.act("adjustments", combat=True)
    assert climb.menu(table.player)["conditions"] == ["Combat time", "Rain: 2 harder"]
    climb.act("undo")
    taken = climb.take(*make_fair(climb))
    assert (taken["menu"]["conditions"], "Rain" in taken["result"]["summary"]) == (["Rain: 2 harder"], True)
    assert taken["menu"]["climbers"][0]["odds"]["finished"] < dry - 0.1
    assert (
        climb.act("adjustments", harder_by=-2, text="The rain stops")["climb"]["obstacle"] == climb.started["obstacle"]
    )
    assert climb.menu()["conditions"] == []


def test_a_finished_climber_is_offered_no_plan(on_the_rope):
    assert offered(on_the_rope, "plans", "Thief") == []


def test_players_are_shown_no_advice_that_only_the_gm_can_act_on(table):
    climb = table.start(obstacle=TALL, climbers=[DOUG], as_written=True)
    assert GMS_REMEDIES.search(" ".join(climb.menu()["hints"]))
    assert climb.menu(table.player)["hints"] == []
    cursor = table.player.get("/v1/campaigns/current/events")["cursor"]
    assert GMS_REMEDIES.search(climb.act("adjustments", combat=True).text)
    reads = [f"{climb.path}{path}" for path in ("", "/choices", "/events", "/odds", "/party-odds")]
    for path in [*reads, f"/v1/campaigns/current/events?cursor={cursor}"]:
        assert not GMS_REMEDIES.search(table.player.get(path).text), path


def test_a_bot_with_the_gms_token_can_ask_for_the_odds_that_players_see(table):
    path = f"{table.start(obstacle=TALL, climbers=[DOUG], as_written=True).path}/party-odds"
    assert table.gm.get(f"{path}?for_players=true").json == table.player.get(path).json != table.gm.get(path).json


def test_a_climber_who_chooses_to_gather_is_said_to(table):
    climb = table.start(obstacle=TALL, climbers=PARTY[:1], reserve=9)
    said = climb.act("turns", dice={"climb": 10, "cp": 6, "obstacle": 17})["result"]["summary"]
    assert said.splitlines()[0] == "Thief stays put, and gathers 7 CP."


@pytest.mark.parametrize("chance", [0.7, 0.01])
def test_a_design_tells_the_figure_that_the_odds_give(table, chance):
    climb = table.start(obstacle=CASTLE, climbers=PARTY[:2], fair={"chance": chance, "rounds": 4})
    finished = standing(climb, "Thief")["odds"]["finished"]
    told = re.findall(r"Thief, .*? ([\d.]+)% of the time", climb.started["design"]["summary"])
    assert [float(each) for each in told] == [pytest.approx(finished * 100, abs=0.5)]


def test_a_die_that_cannot_be_is_refused_in_the_tables_words(table):
    climb = table.climb(system="tgs")
    assert "A d6 shows 1 to 6." in climb.take(dice={"check": 0}, expect=422)["detail"]
