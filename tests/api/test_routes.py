import pytest

from tests.support.cases import read_cases
from tests.support.client import within
from tests.support.table import BORIS, DOUG, WALL

SLOPE = {"name": "The slope", "preset": "mountain", "height_ft": 40, "ledge": True}
ROUTE = {"sections": [SLOPE, WALL]}


@pytest.mark.parametrize("route", ["turns", "odds"])
def test_every_worked_route(stateless, route):
    for case in read_cases(f"cp-route-{route}"):
        assert case["reply"] == within(stateless.post(f"/v1/cp/{route}", case["request"]).json, case["reply"]), case


@pytest.mark.parametrize(
    ("obstacle", "field", "cause"),
    [
        ({"sections": [SLOPE, {"preset": "rappel", "height_ft": 9}]}, "sections", "1 goes up and section 2 goes down"),
        ({**ROUTE, "preset": "tree"}, "preset", "in each section"),
        ({**ROUTE, "height_ft": 50}, "height_ft", "add up to 60 ft"),
        ({"sections": [{"preset": "tree"}]}, "sections.0.height_ft", "Needed"),
        ({"sections": [SLOPE, {"modifier": 1, "height_ft": 9}]}, "sections.1.step_ft", "Needed"),
        ({"sections": [SLOPE] * 21}, "sections", "1 to 20"),
        ({"sections": [{**SLOPE, "height_ft": 600_000}] * 2}, "sections", "at most 1,000,000 ft"),
        ({**WALL, "scale": 101}, "scale", "1 to 100"),
    ],
)
def test_a_scene_that_cannot_be_is_refused_with_the_cause(stateless, obstacle, field, cause):
    errors = stateless.post("/v1/cp/turns", {"climber": DOUG, "obstacle": obstacle}, 422)["errors"]
    assert cause in errors[f"obstacle.{field}"][0]


def test_a_landing_is_asked_for_before_the_damage(stateless):
    dice = {"climb": 17, "obstacle": 17, "hold": 18, "obstacle_hold": 3}
    body = {
        "climber": {**DOUG, "catfall": True},
        "obstacle": ROUTE,
        "state": {"progress_ft": 58},
        "roll_missing": False,
    }
    assert stateless.post("/v1/cp/turns", {**body, "dice": dice}, 422)["roll"] == {"name": "landing", "dice": "3d"}
    fall = stateless.post("/v1/cp/turns", {**body, "dice": {**dice, "landing": 9, "fall_damage": 5}})["fall"]
    assert (fall["distance_ft"], fall["on_ledge"], fall["dice"], fall["damage"]) == (18, True, "1d", 2)


def test_a_rescuer_on_a_safety_line_misses_instead_of_falling(stateless):
    body = {"climber": DOUG, "obstacle": WALL, "state": {"progress_ft": 8}}
    body["dice"] = {"catch": 5, "hold": 18, "obstacle_hold": 3}
    outcomes = [stateless.post("/v1/cp/catches", {**body, "safety_line": line})["outcome"] for line in (False, True)]
    assert outcomes == ["both_fell", "missed"]


def test_a_stored_obstacle_is_patched_into_a_route_and_back(table):
    path = f"/v1/obstacles/{table.gm.post('/v1/obstacles', {'name': 'Keep', 'cp': WALL})['id']}"
    patches = [ROUTE, {"scale": 2}, {"sections": [SLOPE]}, {"sections": None, "preset": "tree"}]
    shown = [table.gm.patch(path, {"cp": patch})["cp"] for patch in patches]
    assert [(each["preset"], each["height_ft"]) for each in shown] == [(None, 60), (None, 60), (None, 40), ("tree", 40)]
    assert table.gm.post("/v1/obstacles", {"name": "Copy", "cp": shown[1]})["cp"] == shown[1]


def test_a_rope_that_holds_and_a_rows_fatigue(stateless):
    rows = [{"code": "strain", "text": "Aching.", "fatigue": 2}, {"code": "gone", "text": "Gone.", "ends_climb": True}]
    body = {"climber": BORIS, "obstacle": {"consequences": rows, "severity": 5}, "tethered": True, "rope_holds": True}
    consequence = stateless.post("/v1/tgs/checks", {**body, "dice": {"check": 1}})["consequence"]
    assert (consequence["code"], consequence["fatigue"]) == ("strain", 2)
    assert [row["code"] for row in stateless.post("/v1/tgs/odds", body)["results"][0]["consequences"]] == ["strain"]
