"""The choices, previews and tense designs, over HTTP."""

from collections import Counter
from dataclasses import fields

import pytest
from jsonschema import Draft202012Validator

from handhold.odds.cp import walk
from handhold.rules.climb.party import Defaults, OwnDefaults
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.state import State
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from handhold.text import changes
from tests.support.client import Client
from tests.support.new_action import extended  # noqa: F401
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, PARTY, SLIP, WALL, Table

TALL = WALL | {"height_ft": 60}
TENSE = {"style": "tense"}
TEXT = {"Accept": "text/plain"}


def test_a_pace_shows_its_price_and_keeps_its_id(table):
    climb = table.start(climbers=PARTY[:1], obstacle=TALL | {"scale": 3}, tactic="bank", deadline=12)
    paces = {each["pace"]: each for each in climb.menu(table.player)["choices"] if each["pace"]}
    assert [paces[name]["label"] for name in ("careful", "steady")] == [
        "Careful: 58% up, 6% fall, 36% too late, about 9 rounds",
        "Steady: 68% up, 14% fall, 18% too late, about 8 rounds",
    ]
    assert paces["careful"]["body"]["reserve"] == 9
    climb.take(paces["careful"]["id"], by=table.player)
    [odds] = table.player.get(f"{climb.path}/party-odds")["results"]
    after = climb.menu(table.player)
    assert (
        paces["careful"]["odds"]
        == after["climbers"][0]["odds"]
        == {name: (odds | {"rounds": 12})[name] for name in paces["careful"]["odds"]}
    )
    assert [each["id"] for each in after["choices"] if each.get("current")] == [paces["careful"]["id"]]


def test_a_catch_comes_off_as_often_as_its_choice_says(stateless, table):
    climb = table.climb("Doug", "Ann")
    climb.put("Doug", 16)
    climb.put("Ann", 8, cp=3)
    climb.act("turns", "Doug", dice=SLIP)
    found = {each["action"]: each for each in climb.menu()["choices"] if not each["inputs"]}
    assert found["landings"]["confirm"] == "Ann could still catch Doug. Let them land?"
    # A catch is likelier to kill two.
    assert climb.menu()["suggested"]["id"] == found["landings"]["id"]
    asked = {"climber": DOUG, "obstacle": WALL, "state": {"cp": 3, "progress_ft": 8}}
    ends = Counter(stateless.post("/v1/cp/catches", asked | {"seed": seed})["outcome"] for seed in range(400))
    assert {name: ends[name] / 400 for name in ("caught", "both_fell")} == pytest.approx(
        found["catches"]["odds"], abs=0.05
    )


def test_the_plain_text_is_a_numbered_menu(table):
    climb = table.climb(tactic="bank", reserve=6)
    shown, lines = climb.menu(), table.gm.get(f"{climb.path}/choices", headers=TEXT).text.splitlines()
    assert (lines[:2], lines[2]) == (shown["summary"].splitlines(), "1. Climb a round")
    number = 1 + [each["id"] for each in shown["choices"]].index(shown["suggested"]["id"])
    assert lines[-1] == f"Suggested: {number}. {shown['suggested']['why']}"


@pytest.mark.parametrize("system", ["cp", "tgs"])
def test_every_form_is_a_flat_schema_whose_present_values_are_accepted(table, system):
    climb = table.climb(system=system)
    table.character("Ann")
    forms = [each for each in climb.menu()["choices"] if each["inputs"]]
    for choice in forms:
        Draft202012Validator.check_schema(form := choice["inputs"])
        filled = {
            name: each["default"] for name, each in form["properties"].items() if "default" in each and each["title"]
        }
        filled |= dict.fromkeys(form["required"], "Ann")
        Draft202012Validator(form).validate(filled)
        body = {name: value for name, value in choice["body"].items() if not name.startswith("expected")}
        table.gm.post(f"{climb.path}/{choice['action']}", body | filled, 201)
        climb.act("undo")
    assert {"adjustments", "entries"} < {each["action"] for each in forms}


def test_an_action_that_is_added_in_its_three_files_is_among_the_gms_choices(extended):  # noqa: F811
    table = Table(Client(extended.url, checked=False))
    climb = table.climb()
    [rally] = (each for each in climb.menu()["choices"] if each["action"] == "rallies")
    assert (rally["role"], rally["inputs"]["properties"]["cry"]["title"]) == ("gm", "Battle cry")
    assert "rallies" not in [each["action"] for each in climb.menu(table.player)["choices"]]
    assert table.gm.post(f"{climb.path}/rallies", rally["body"])["result"]["summary"] == "Doug is rallied."


def test_a_repeat_at_the_same_version_costs_no_odds(table, monkeypatch):
    climb = table.start(climbers=PARTY, obstacle=CASTLE | {"scale": 4}, has_rope=True, deadline=15)
    first = table.gm.get(f"{climb.path}/choices")
    monkeypatch.delattr(walk, "Layout")
    assert table.gm.get(f"{climb.path}/choices").content == first.content
    table.gm.get(f"{climb.path}/choices", 304, headers={"If-None-Match": first.headers["ETag"]})


def test_five_cairn_climbers_take_three_stages_in_six_calls(table):
    weak = {"name": "Weak", "strength": 5, "dexterity": 10, "empty_slots": 3}
    party = [weak, *({"name": name, "strength": 10, "dexterity": 10} for name in "ABC"), BORIS | {"carries_rope": True}]
    order = {"climbers": party}
    for stage in range(3):
        climb = table.start(**order, obstacle={"severity": -3}, seed=f"stage {stage}")
        best = table.gm.get(f"{climb.path}/odds")["best_order"]["names"]
        assert climb.started["next_up"] == climb.ids[best[0]] != climb.ids["Weak"]
        played = climb.act("rounds", until="end")["result"]
        assert played["summary"].startswith(f"After {played['turns']} checks")
        assert (climb.events()[0]["character_id"], played["stopped"]) == (climb.started["next_up"], "end")
        order = {"after": climb.id}


def test_a_cairn_climber_who_cannot_make_it_is_told_what_would_help(table):
    climb = table.start(climbers=[{"name": "Weak", "strength": 5, "dexterity": 10, "empty_slots": 3}])
    shown = climb.menu()
    assert (climb.started["next_up"], climb.act("rounds", expect=409)["code"]) == (None, "impossible")
    assert "should first drop the pack" in shown["suggested"]["why"]
    assert climb.take(by=table.player, with_climb=True)["menu"]["climb"]["next_up"] == climb.ids["Weak"]


@pytest.mark.parametrize(
    "options",
    [
        {"fair": TENSE | {"pick": 1, "lead": "scout"}, "has_rope": True},
        {"fair": {}, "advised": False},
        {"reserve": 4, "tactic": "bank", "deadline": 9, "safety_line": True},
    ],
)
def test_a_preview_is_the_start_without_the_storing(table, options):
    order = {"climbers": PARTY[:2], "obstacle": TALL, **options}
    preview = table.gm.post("/v1/climbs/previews", order, 200).json
    assert table.gm.get("/v1/climbs")["items"] == []
    climb = table.start(**order)

    def nameless(items):
        return [each | {"character_id": None} for each in items]

    assert nameless(preview["results"]) == nameless(table.gm.get(f"{climb.path}/party-odds")["results"])
    assert nameless(preview["warnings"]) == nameless(climb.started["warnings"])
    assert (preview["obstacle"], preview["defaults"]) == (climb.started["obstacle"], climb.started["defaults"])
    if fair := options.get("fair"):
        assert preview["designs"][fair["pick"]]["obstacle"] == preview["obstacle"]
        assert preview["results"][1]["finished"] == pytest.approx(0.7, abs=0.05)


def test_a_cairn_preview_has_the_partys_odds(table):
    order = {"climbers": [BORIS, BORIS | {"carries_rope": True}], "obstacle": CLIFF}
    preview, climb = table.gm.post("/v1/climbs/previews", order), table.start(**order)
    assert preview["results"] == table.gm.get(f"{climb.path}/odds")["results"]


def test_a_tense_design_keeps_the_lead_on_the_face_and_the_gms_rain(stateless):
    def first(style, **obstacle):
        asked = {"climbers": PARTY[:1], "obstacle": WALL | obstacle, "style": style, "chance": 0.9}
        found = stateless.post("/v1/cp/designs", asked)
        design = found["designs"][0]
        return design["results"][0]["exposed_rounds"], design["obstacle"]["extra_modifier"], found["summary"]

    exposed, _, summary = first("book")
    assert (exposed < 1, "tense" in summary) == (True, True)
    assert first("tense")[0] >= 2
    assert first("tense", height_ft=60, extra_modifier=4)[1] > first("tense", height_ft=60, extra_modifier=-2)[1]


def test_a_design_gives_no_step_that_is_longer_than_its_section(stateless):
    for chance in (0.5, 0.95):
        found = stateless.post("/v1/cp/designs", {"climbers": PARTY[:1], "obstacle": CASTLE, "chance": chance})
        assert found["met"]
        assert max(each["obstacle"]["scale"] for each in found["designs"]) <= 4


def test_the_gm_is_warned_when_a_change_ruins_the_climb_and_can_make_it_fair_again(table):
    climb = table.start(climbers=PARTY[:1], obstacle=TALL, fair=TENSE)
    ruined = climb.act("adjustments", combat=True)["result"]
    assert [each["code"] for each in ruined["warnings"]] == ["much_harder", "hopeless"]
    assert "It would help to end combat time" in ruined["warnings"][-1]["text"]
    climb.act("undo")
    climb.put("Thief", 12)
    rain = climb.act("adjustments", harder_by=2, text="Rain", reason="Secret")
    assert rain["result"]["summary"].splitlines()[0] == "Rain: the wall is 2 harder."
    hopeless = climb.act("adjustments", combat=True, fair=TENSE)
    assert (hopeless["climb"]["obstacle"], hopeless["result"]["design"]["met"]) == (rain["climb"]["obstacle"], False)
    climb.act("undo")
    again = climb.act("adjustments", fair=TENSE | {"chance": 0.9})
    assert again["climb"]["obstacle"] | {"extra_modifier": 0} == climb.started["obstacle"] | {"extra_modifier": 0}
    climb.act("adjustments", harder_by=-2, text="The rain stops")
    assert climb.menu()["climbers"][0]["odds"]["finished"] == pytest.approx(0.9, abs=0.05)


def test_every_field_that_an_adjustment_changes_has_a_gms_words():
    values = (CpClimber, CpObstacle, TgsClimber, TgsObstacle, Defaults, OwnDefaults, State)
    told = {*changes._SWITCHES, *changes._FIGURES, *changes._UNTOLD, "cp", "tactic", "threat"}
    assert {each.name for value in values for each in fields(value)} == told


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"climbers": [BORIS], "obstacle": {"height_ft": 60}}, "A Cairn obstacle has no height"),
        ({"climbers": [BORIS], "obstacle": CASTLE | {"surface": "hard"}}, "Only a GURPS obstacle has sections"),
        ({"climbers": [DOUG], "obstacle": CASTLE | {"surface": "stone_wall"}}, "'sections' that each have their own"),
        ({"climbers": [DOUG], "obstacle": WALL, "fair": {"lead": "Dou"}}, "Give a whole name: Climber 1."),
    ],
)
def test_an_error_names_the_real_cause(table, order, cause):
    assert cause in table.gm.post("/v1/climbs", order, (404, 422))["detail"]
