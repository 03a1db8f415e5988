import json

import pytest

from handhold import limits
from tests.support.cases import read_cases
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


@pytest.mark.parametrize("case", read_cases("as-people-have-them"), ids=lambda case: case["fault"])
def test_input_as_people_have_it(stateless, case):
    reply = stateless.post(case["path"], case["body"], case.get("status", 200)).json
    if "same_as" in case:
        assert reply == stateless.post(case["path"], case["same_as"], 200).json
    elif "mentions" in case:
        assert any(case["mentions"] in note["text"] for note in reply["notes"])
    for system, wanted in case.get("reply", {}).items():
        assert {name: reply[system][name] for name in wanted} == wanted
    if "note_code" in case:
        assert case["note_code"] in [note["code"] for note in reply["notes"]]


def stored(table, kind, cp):
    return table.gm.post(f"/v1/{kind}", {"name": "It", "cp": cp}, 201).json


def test_a_distance_takes_a_unit(table):
    typed = {
        20: ["20ft", "20 Ft.", " 20\u00a0feet ", "20'", "20\u2019", "20\u2032", "6m", "6 metres", "610 cm", "19' 6\""],
        21: ["7 yd", "7 Yards", "6,5 m", "6.5 meters", "20.5 ft", "20 ft 11 in", "\uff17 yds"],
        2: [".5 m", "0,500 m", "1,5 ft"],
        1500: ["1,500 ft", "500 yd"],
    }
    for feet, texts in typed.items():
        for text in texts:
            assert stored(table, "obstacles", WALL | {"height_ft": text})["cp"]["height_ft"] == feet, text


def test_every_field_in_feet_takes_a_unit(stateless):
    def turn(length):
        section = {"modifier": 0, "height_ft": length(12), "step_ft": length(2), "combat_step_ft": length(1)}
        obstacle = {"sections": [section], "height_ft": length(12), "drop_ft": length(5)}
        body = {"climber": DOUG, "obstacle": obstacle, "state": {"progress_ft": length(3)}, "seed": 1}
        return stateless.post("/v1/cp/turns", body, 200).json

    assert turn(lambda yards: f"{yards} yd") == turn(lambda yards: yards * 3)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"encumbrance": "None"}, {"encumbrance": 0}),
        ({"encumbrance": "Medium (2)"}, {"encumbrance": 2}),
        ({"encumbrance": "heavy encumbrance"}, {"encumbrance": 3}),
        ({"encumbrance": "X-Heavy"}, {"encumbrance": 4}),
        ({"encumbrance": "Extra Heavy"}, {"encumbrance": 4}),
        ({"encumbrance": "Light."}, {"encumbrance": 1}),
        ({"hp": "\uff11\uff15", "climbing_based_on": "\uff33\uff34"}, {"hp": 15, "climbing_based_on": "st"}),
        ({"climbing": "DX"}, {"climbing": 12, "climbing_based_on": "dx"}),
        ({"climbing": "dx \u2212 1"}, {"climbing": 11}),
        ({"climbing": "ST+2"}, {"climbing": 16, "climbing_based_on": "st"}),
        ({"climbing": "+2"}, {"climbing": 2}),
        ({"unarmed": "ST+1", "acrobatics": "DX-2"}, {"unarmed": 15, "acrobatics": 10, "climbing_based_on": "dx"}),
        ({"Weight LB": "70 kg", "climbingBasedOn": "ST"}, {"weight_lb": 140, "climbing_based_on": "st"}),
    ],
)
def test_a_character_is_typed_as_their_sheet_shows_them(table, typed, meant):
    climber = stored(table, "characters", {"ST": 14, "Dx": 12} | typed)["cp"]
    assert {name: climber[name] for name in meant} == meant


def test_a_patch_is_read_as_loosely_as_a_new_record(table):
    made = stored(table, "characters", {"st": 14, "dx": 12})
    path = f"/v1/characters/{made['id']}"
    patched = table.gm.patch(path, {"ID": made["id"], "CP": {"ST": 15, "Climbing": "ST+1"}})["cp"]
    assert (patched["st"], patched["climbing"], patched["climbing_based_on"]) == (15, 16, "st")
    patched = table.gm.patch(path, {"cp": {"climbing": "DX+1"}})["cp"]
    assert (patched["climbing"], patched["climbing_based_on"]) == (13, "dx")
    assert list(table.gm.patch(path, {"cp": {"st": 9, "ST": 9}}, 422)["errors"]) == ["cp.st"]


def test_an_adjustment_is_read_as_loosely_as_a_new_record(table):
    climb = table.climb()
    changes = {"State": {"Progress_ft": "2 yd"}, "climber": {"DX": 13, "climbing": "DX+2"}}
    table.gm.post(f"/v1/climbs/{climb.id}/adjustments", changes | {"obstacle": {"HEIGHT_FT": "9 m"}}, 201)
    now = climb.read()
    [member] = now["climbers"]
    assert (now["obstacle"]["height_ft"], member["state"]["progress_ft"], member["climber"]["climbing"]) == (30, 6, 15)


def test_a_climb_given_in_place_is_read_as_loosely(table):
    body = {"Obstacle": {"Preset": "Tree", "heightFt": "10 yd"}, "CLIMBERS": [{"ST": 11, "DX": 12, "Climbing": "DX+2"}]}
    climb = table.gm.post("/v1/climbs", body, 201)
    assert (climb["obstacle"]["height_ft"], climb["climbers"][0]["climber"]["climbing"]) == (30, 14)


def test_the_names_of_rolls_and_query_parameters_take_any_case(table):
    def turn(dice):
        return table.gm.post("/v1/cp/turns", TURN | {"dice": dice, "seed": 1}, 200).json

    assert turn({"Climb": 9, "CP": {"Total": 4}}) == turn({"climb": 9, "cp": {"total": 4}})
    table.climb(), table.climb()
    assert len(table.gm.get("/v1/climbs?Limit=1")["items"]) == 1


@pytest.mark.parametrize(
    ("part", "name", "meant"),
    [
        ("climber", "skill", "climbing"),
        ("climber", "Strength", "st"),
        ("climber", "encumberance", "encumbrance"),
        ("climber", "rope", None),
        ("climber", "rain", None),
        ("climber", "ht", None),
        ("obstacle", "rain", "extra_modifier"),
        ("obstacle", "height", "height_ft"),
        ("obstacle", "step", "step_ft"),
        ("obstacle", "combat", None),
    ],
)
def test_only_a_near_spelling_or_a_synonym_is_suggested(stateless, part, name, meant):
    detail = stateless.post("/v1/cp/turns", TURN | {part: TURN[part] | {name: 1}}, 422)["detail"]
    if meant:
        assert detail.endswith(f"Unknown field. Did you mean '{meant}'?")
    else:
        assert "Unknown field. The fields here are: " in detail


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
        ({"climber": {"st": 9, "ST": 9}}, "climber.st", "twice, as 'st' and 'ST'"),
        ({"climber": {"st": 9, "climbing": "HT+1"}}, "climber.climbing", "DX or ST"),
        ({"climber": {"st": 9, "climbing": "DX+2000"}}, "climber.climbing", "1,100"),
        ({"climber": {"st": 9, "climbing": "ST", "climbing_based_on": "dx"}}, "climber.climbing_based_on", "to ST"),
        ({"climber": {"st": 9, "encumbrance": "Light (3)"}}, "climber.encumbrance", "light, medium"),
        ({"obstacle": WALL | {"height_m": 6}}, "obstacle.height_m", "'height_ft'? Put the unit in its value"),
        ({"obstacle": WALL | {"height_ft": "2 storeys"}}, "obstacle.height_ft", '"7 yd"'),
        ({"obstacle": WALL | {"height_ft": 20.5}}, "obstacle.height_ft", "whole number of feet"),
        ({"obstacle": WALL | {"height_ft": "1,500 m"}}, "obstacle.height_ft", "thousands or a decimal"),
        ({"obstacle": WALL | {"height_ft": "1.500 ft"}}, "obstacle.height_ft", "thousands or a decimal"),
        ({"obstacle": WALL | {"height_ft": "1.2.3 ft"}}, "obstacle.height_ft", "with its unit"),
        ({"obstacle": WALL | {"height_ft": "10ft-20ft"}}, "obstacle.height_ft", "with its unit"),
        ({"obstacle": WALL | {"height_ft": "20 ft 6 m"}}, "obstacle.height_ft", "with its unit"),
        ({"obstacle": WALL | {"height_ft": "1 in"}}, "obstacle.height_ft", "from 1"),
        ({"dice": {"climb": 9, "CLIMB": 9}}, "dice.climb", "twice"),
        ({"dice": {"fortune": 9}}, "dice.fortune", "The rolls are: "),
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
        ({"dice": {"cp": 8}}, "dice.cp", "A d6 shows 1 to 6."),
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
        (b"climber%5Bst%5D=14&seed=1", "line 1 column 1"),
        (b"{\n 'seed': 1}", "double quotes: line 2 column 2"),
        ('{"seed": "é"}'.encode("latin-1"), "utf-8"),
        (b'{"seed": NaN}', "NaN"),
        (b'{"seed": 1e400}', "infinite"),
        (b'{"seed": "\\u0000"}', "NUL"),
        (b'{"\\ud800": 1}', "surrogate"),
        (b'{"seed": 1, "seed": 2}', "'seed' twice"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "digits"),
        (b"[" * 17 + b"]" * 17, "nested"),
        (b"[" * 99_000, "depth"),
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
