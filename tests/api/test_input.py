import json

import pytest

from handhold import limits
from tests.support.table import BORIS, DOUG, GOOD, WALL

TURN = {"climber": DOUG, "obstacle": WALL, "dice": GOOD}
TEXT = json.dumps(TURN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data"])
def test_a_body_is_json_however_it_is_saved_or_labelled(stateless, encoding, content_type):
    reply = stateless.post("/v1/cp/turns", f"{TEXT}\r\n".encode(encoding), headers={"Content-Type": content_type})
    assert reply.json == stateless.post("/v1/cp/turns", TURN).json


def test_values_are_read_as_people_type_them(stateless):
    typed = {
        "climber": {"st": " 14", "climbing": 16.0, "climbing_based_on": "ST", "thrust": "1D6", "hp": None, "name": " "},
        "obstacle": {"preset": "Stone Wall", "height_ft": "20.0", "extra_modifier": "+0"},
        "grip": "both-hands",
        "combat": "False",
        "state": None,
        "dice": {"climb": "14", "cp": 6.0, "obstacle": {"total": "17"}, "hold": None},
    }
    assert stateless.post("/v1/cp/turns/", typed).json == stateless.post("/v1/cp/turns", TURN).json


def test_an_overfull_pack_has_no_empty_slots(table):
    assert (
        table.gm.post("/v1/characters", {"name": "B", "tgs": {**BORIS, "empty_slots": -2}})["tgs"]["empty_slots"] == 0
    )


@pytest.mark.parametrize(
    ("change", "path", "says"),
    [
        ({"climber": {"st": 1.9}}, "climber.st", "whole number"),
        ({"climber": {"st": True}}, "climber.st", "whole number"),
        ({"climber": {"st": "1.000"}}, "climber.st", "whole number"),
        ({"climber": {"st": 2**64}}, "climber.st", "0 to 1,000"),
        ({"climber": {"st": None}}, "climber.st", "missing"),
        ({"climber": {"st": 9, "climing": None}}, "climber.climing", "'climbing'"),
        ({"climber": {"st": 9, "thrust": "1d8"}}, "climber.thrust", "6 sides"),
        ({"climber": {"st": 9, "thrust": "999d"}}, "climber.thrust", "200 dice"),
        ({"climber": {"st": 9, "name": "x" * 101}}, "climber.name", "100 characters"),
        ({"climber": []}, "climber", "JSON object"),
        ({"obstacle": {"preset": "wall"}}, "obstacle.preset", "'stone_wall'"),
        ({"obstacle": {}}, "obstacle.preset", "modifier"),
        ({"obstacle": {"modifier": 0}}, "obstacle.step_ft", "preset"),
        ({"obstacle": {"preset": "rappel"}}, "obstacle.height_ft", "descent"),
        ({"state": {"cp": 17}}, "state.cp", "at most 16"),
        ({"state": {"progress_ft": 20}}, "state.progress_ft", "already finished"),
        ({"state": {"progress_ft": 21}}, "state.progress_ft", "past the end"),
        ({"reserve": 0}, "reserve", "from 1"),
        ({"combat": 1}, "combat", "true or false"),
        ({"tactics": "bank"}, "tactics", "'tactic'"),
        ({"dice": {"clmb": 9}}, "dice.clmb", "'climb'"),
        ({"dice": {"cp": 8}}, "dice.cp", '{"total": 8}'),
        ({"dice": {"hold": [6, 6]}}, "dice.hold", "3 faces"),
        ({"dice": {"hold": {"sum": 9}}}, "dice.hold", "'total'"),
        ({"render": ["irc"]}, "render.0", "discord"),
        ({"seed": 1.5}, "seed", "text"),
    ],
)
def test_a_fault_is_named_under_its_path(stateless, change, path, says):
    reply = stateless.post("/v1/cp/turns", TURN | change, 422)
    assert list(reply["errors"]) == [path]
    assert says in reply["errors"][path][0]
    assert says in reply["detail"]


@pytest.mark.parametrize(
    ("raw", "says"),
    [
        (b"", "empty"),
        (TEXT[:-9].encode(), "line 1"),
        (b"'{climber: {st: 14}}'", "Windows"),
        ('{"seed": "é"}'.encode("latin-1"), "UTF-8"),
        (b'{"seed": NaN}', "NaN"),
        (b'{"seed": 1e400}', "infinite"),
        (b'{"seed": "\\u0000"}', "NUL"),
        (b'{"\\ud800": 1}', "surrogate"),
        (b'{"seed": 1, "seed": 2}', "'seed' twice"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "too long"),
        (b"[" * 17 + b"]" * 17, "nested"),
        (b"[" * 9000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_body_is_a_400_that_names_the_cause(stateless, raw, says):
    reply = stateless.post("/v1/cp/turns", raw, 400)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert says in reply["detail"]


def test_a_flood_of_faults_gets_a_short_reply(stateless):
    reply = stateless.post("/v1/cp/turns", TURN | {f"{n}{'x' * 99}": 1 for n in range(2000)}, 422)
    assert len(reply.content) < 5000


def test_a_large_body_is_refused_with_its_limit(stateless):
    assert "256 KB" in stateless.post("/v1/cp/turns", TEXT.encode() + b" " * limits.BODY_BYTES, 413)["detail"]


def test_queries_are_as_strict_as_bodies(table):
    assert list(table.gm.get("/v1/cp/presets?limit=1", 422)["errors"]) == ["limit"]
    assert "'limit'" in table.gm.get("/v1/climbs?limt=1", 422)["detail"]
    for query in ("limit=1&limit=2", "limit=201", "cursor=x", "external_id=%00", "external_id=", "status=over"):
        table.gm.get(f"/v1/climbs?{query}", 422)
    assert table.gm.get("/v1/climbs/%00", 404)["code"] == "not_found"


def test_a_wrong_address_or_method_is_a_problem_too(stateless):
    assert stateless.get("/v1/nothing", 404)["code"] == "not_found"
    refused = stateless.get("/v1/cp/turns", 405)
    assert "POST" in refused.headers["Allow"]
    assert refused["request_id"] == refused.headers["X-Request-Id"]
