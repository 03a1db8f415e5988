import json
from pathlib import Path

import pytest

from tests.support.client import within
from tests.support.table import BORIS, CLIFF, DOUG, GOOD, WALL

TURN = {"climber": {"name": "Doug", **DOUG}, "obstacle": WALL}
ROUTES = {
    "tgs-checks": "/v1/tgs/checks",
    "cp-turns": "/v1/cp/turns",
    "cp-catches": "/v1/cp/catches",
    "cp-odds": "/v1/cp/odds",
}


@pytest.mark.parametrize("name", ROUTES)
def test_every_worked_case(stateless, name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text().splitlines()
    assert len(lines) >= 16
    for case in map(json.loads, lines):
        assert case["reply"] == within(stateless.post(ROUTES[name], case["request"], 200).json, case["reply"]), case


def test_doug_is_told_his_round(stateless):
    reply = stateless.post(
        "/v1/cp/turns", {**TURN, "dice": {**GOOD, "climb": [4, 5, 5]}}, headers={"Accept": "text/plain"}
    )
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert reply.text.splitlines() == [
        "Doug climbs 4 ft and is now 4 ft up, with 16 ft to go.",
        "Doug rolls 14 (4+5+5) against skill 16: a success. "
        "That earns climbing points (CP): 8 on 1d+2 (rolled 6), so CP go from 0 to 8.",
        "The obstacle rolls 17 against skill 17: a failure. It scores 1, the least that 2d-1 can show. "
        "That leaves Doug 7 CP.",
        "Doug spends 4 CP on 1 step (4 CP for each 4 ft) and keeps 3 CP.",
        "The round takes 1 minute.",
    ]


def test_a_client_that_accepts_json_first_gets_json(stateless):
    assert (
        stateless.post("/v1/cp/turns", TURN, headers={"Accept": "application/json, text/plain, */*"})["seconds"] == 60
    )


def test_presets_carry_their_figures(stateless):
    presets = {item["preset"]: item for item in stateless.get("/v1/cp/presets")["items"]}
    assert len(presets) == 7
    expected = {"skill": 15, "st": 16, "cp_dice": "1d+1", "step_ft": 720, "combat_step_ft": 12, "descending": True}
    assert within(presets["rappel"], expected) == expected


def test_a_seed_repeats_and_the_server_does_not(stateless):
    def faces(**seed):
        return str([roll["faces"] for roll in stateless.post("/v1/cp/turns", TURN | seed)["rolls"]])

    assert faces(seed=42) == faces(seed="42") == faces(seed=42.0) != faces(seed=43)
    assert len({faces() for _ in range(5)}) > 1


def test_a_caller_can_be_asked_for_each_roll_in_turn(stateless):
    dice = {}
    for name, written in [("climb", "3d"), ("cp", "1d+2"), ("obstacle", "3d")]:
        asked = stateless.post("/v1/cp/turns", {**TURN, "dice": dice, "roll_missing": False}, 422)
        assert (asked["code"], asked["roll"]) == ("roll_needed", {"name": name, "dice": written})
        dice[name] = GOOD[name]
    assert stateless.post("/v1/cp/turns", {**TURN, "dice": dice, "roll_missing": False})["moved_ft"] == 4


def test_rolls_that_are_not_needed_are_ignored(stateless):
    reply = stateless.post(
        "/v1/cp/turns", {**TURN, "dice": {**GOOD, "hold": 9, "strike": 99, "fall_damage": 99, "catch": 3}}
    )
    assert [roll["name"] for roll in reply["rolls"]] == ["climb", "cp", "obstacle"]


def test_a_party_climbs_on_the_leaders_rope(stateless):
    climbers = [{**BORIS, "carries_rope": True, "dice": {"check": 6}}, {"strength": 10, "dexterity": 10}, BORIS]
    reply = stateless.post("/v1/tgs/party-checks", {"climbers": climbers, "seed": 1, "render": ["html"]})
    assert ["tethered" in each["elements"]["gear"]["advantages"] for each in reply["results"]] == [False, True, True]
    assert reply["rolls"] == [roll for each in reply["results"] for roll in each["rolls"]]
    assert reply["rendered"]["html"].startswith("<div")


def test_a_partys_missing_roll_says_whose_it_is(stateless):
    body = {"climbers": [{**BORIS, "dice": {"check": 6}}, BORIS], "roll_missing": False}
    assert list(stateless.post("/v1/tgs/party-checks", body, 422)["errors"]) == ["climbers.1.dice.check"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        *((f"/v1/cp/{route}", TURN) for route in ("turns", "catches", "odds", "advice")),
        *((f"/v1/tgs/{route}", {"climber": BORIS, "obstacle": CLIFF}) for route in ("checks", "odds")),
    ],
)
def test_every_result_renders_with_a_name_that_stays_text(stateless, path, body):
    climber = {**body["climber"], "name": "Zoë <b>@everyone\n/gmroll [[1d6]] 山"}
    texts = stateless.post(path, {**body, "climber": climber, "render": ["Discord", "roll20", "html"]})["rendered"]
    assert all("Zoë" in text and "山" in text for text in texts.values())
    assert "@everyone" not in texts["discord"]
    assert "\n" not in texts["roll20"]
    assert "[[" not in texts["roll20"]
    assert "<b>" not in texts["html"]


def test_the_largest_climber_falls_the_furthest(stateless):
    body = {
        "climber": {"st": 1000, "thrust": "200d+200"},
        "obstacle": {"modifier": -50, "extra_modifier": -50, "step_ft": 1, "height_ft": 1_000_000},
        "state": {"obstacle_cp": 10_000, "progress_ft": 999_999},
        "tactic": "strike",
    }
    first = stateless.post("/v1/cp/turns", {**body, "dice": {"hold": 18, "obstacle_hold": 3}}).json
    again = stateless.post(
        "/v1/cp/turns", {**body, "dice": {roll["name"]: roll["faces"] or roll["sum"] for roll in first["rolls"]}}
    )
    assert first["fall"]["dice"] == "1200d"
    assert again["fall"] == first["fall"]
