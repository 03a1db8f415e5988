import io
import json
from pathlib import Path

import pytest

from handhold import limits
from handhold.store import codec
from tests.support.table import DOUG, Table

FIXTURES = Path(__file__).parents[1] / "sheets" / "fixtures"
THIEF, WANDERER = ((FIXTURES / name).read_bytes() for name in ("thief.gcs", "kettlewright.json"))
IMPORTS = "/v1/characters/imports"


def form(raw):
    return {"file": (io.BytesIO(raw), "sheet")}


@pytest.mark.parametrize("file", sorted(FIXTURES.iterdir()), ids=lambda file: file.name)
def test_a_sheet_is_read_as_a_body_or_a_form_and_can_climb(stateless, file):
    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    sheet = stateless.post("/v1/sheets", file.read_bytes(), 200, headers=as_curl_sends_it).json
    assert stateless.post("/v1/sheets", data=form(file.read_bytes())).json == sheet
    path, body = ("/v1/cp/turns", {"obstacle": {"preset": "tree"}}) if sheet["cp"] else ("/v1/tgs/checks", {})
    assert sheet["name"] in stateless.post(path, {"climber": sheet["cp"] or sheet["tgs"], **body})["summary"]


def test_a_portrait_fits_up_to_the_limit(stateless):
    full = THIEF.ljust(limits.SHEET_BYTES)
    assert (
        stateless.post("/v1/sheets", full)["format"] == stateless.post("/v1/sheets", data=form(full))["format"] == "gcs"
    )
    assert "10 MB" in stateless.post("/v1/sheets", full + b" ", 413)["detail"]
    assert "10 MB" in stateless.post("/v1/sheets", expect=413, data=form(full + b" "))["detail"]


def test_other_files_are_refused_by_cause(stateless):
    assert stateless.post("/v1/sheets", THIEF[:200], 400)["code"] == "sheet_cut_off"
    assert stateless.post("/v1/sheets", {"name": "Doug"}, 422)["code"] == "unknown_sheet"
    assert (
        "one file"
        in stateless.post("/v1/sheets", expect=400, data={"a": "b"}, content_type="multipart/form-data")["detail"]
    )


def updates(reply):
    return {note["field"]: note["code"] for note in reply["notes"] if note["code"] in ("kept", "replaced")}


def test_importing_again_updates_one_system_and_keeps_the_gms_corrections(table):
    made = table.gm.post(f"{IMPORTS}?external_id=w", WANDERER, 201).json
    corrected = {"skilled": True, "carries_rope": not made["tgs"]["carries_rope"], "strength": 1}
    table.gm.patch(f"/v1/characters/{made['id']}", {"tgs": corrected, "cp": DOUG})
    changed = json.loads(WANDERER) | {"name": "Renamed", "strength": 17}
    updated = table.gm.post(f"{IMPORTS}?external_id=w", changed, 200).json
    assert (updated["id"], updated["name"], updated["version"], updated["cp"]["st"]) == (made["id"], "Renamed", 2, 14)
    assert updated["tgs"] == made["tgs"] | corrected | {"name": "Renamed", "strength": 17}
    assert updates(updated) == {"skilled": "kept", "carries_rope": "kept", "strength": "replaced"}


@pytest.mark.parametrize("query", ["external_id=maud", "match=name", "character_id={id}"])
def test_the_gms_rename_and_edits_outlast_every_update(api, table, query):
    made = table.gm.post(f"{IMPORTS}?external_id=maud", THIEF, 201).json
    edits = {"catfall": not made["cp"]["catfall"], "acrobatics": 19}
    table.gm.patch(f"/v1/characters/{made['id']}", {"name": "The Magpie", "cp": edits})
    copy = Table(api, api.post("/v1/campaigns/imports?as=copy", table.gm.get("/v1/campaigns/current/export").json).json)
    for each, weight in ((table, 100), (table, 110), (copy, 100)):
        [known] = each.gm.get("/v1/characters")["items"]
        updated = each.gm.post(f"{IMPORTS}?{query.format(**known)}", thief(made["name"], weight=f"{weight} lb"), 200)
        assert (updated["name"], updated["cp"]) == ("The Magpie", made["cp"] | edits | {"weight_lb": weight + 24})
        assert updates(updated) == dict.fromkeys(("name", "catfall", "acrobatics"), "kept")


def test_gear_that_is_bought_or_lost_counts_although_it_is_a_guess(table):
    def carrying(*names):
        sheet = json.loads(WANDERER) | {"items": [{"name": name, "location": 0, "tags": []} for name in names]}
        reply = table.gm.post(f"{IMPORTS}?match=name", sheet)
        return reply["tgs"]["carries_rope"], reply["tgs"]["climbing_gear"], updates(reply)

    assert carrying("Torch") == (False, False, {})
    assert carrying("Rope", "Grappling hook") == (True, True, {})
    assert carrying("Grappling hook") == (False, True, {})


def test_a_character_id_updates_whatever_the_name_and_only_in_its_own_campaign(api, table):
    made = table.gm.post(IMPORTS, THIEF, 201).json
    table.gm.patch(f"/v1/characters/{made['id']}", {"name": "The Magpie"})
    table.character("Lady Quill")
    updated = table.gm.post(f"{IMPORTS}?character_id={made['id']}&match=name", thief("Lady Quill"), 200)
    assert (updated["id"], updated["name"], updates(updated)) == (made["id"], "Lady Quill", {"name": "replaced"})
    Table(api).gm.post(f"{IMPORTS}?character_id={made['id']}", THIEF, 404)


@pytest.mark.parametrize("query", ["external_id=maud", "match=name", "character_id={id}"])
def test_an_update_reads_nobody_elses_sheet(table, monkeypatch, query):
    made = table.gm.post(f"{IMPORTS}?external_id=maud", THIEF, 201).json
    table.gm.post(IMPORTS, thief("Lady Quill"), 201)
    decode, names = codec.decode_value, set()
    monkeypatch.setattr(codec, "decode_value", lambda value, shape: names.add(str(value)) or decode(value, shape))
    table.gm.post(f"{IMPORTS}?{query.format(**made)}", THIEF, 200)
    assert made["name"] in str(names)
    assert "Lady Quill" not in str(names)


def test_what_a_sheet_leaves_blank_changes_nothing(table):
    path = f"{IMPORTS}?external_id=maud"
    made = table.gm.post(path, thief("Maud", weight="100 lb"), 201).json
    table.gm.patch(f"/v1/characters/{made['id']}", {"name": "Magpie", "cp": {"weight_lb": 90}})
    for sheet in (thief(""), thief("Maud", weight="100 lb")):
        updated = table.gm.post(path, sheet, 200)
        assert (updated["name"], updated["cp"]["weight_lb"]) == ("Magpie", 90)


def test_a_new_climbing_level_brings_its_attribute_with_it(table):
    untrained = json.loads(THIEF) | {"skills": []}
    made = table.gm.post(IMPORTS, untrained, 201).json
    table.gm.patch(f"/v1/characters/{made['id']}", {"cp": {"climbing": "ST+1"}})
    assert table.gm.post(f"{IMPORTS}?match=name", untrained, 200)["cp"]["climbing_based_on"] == "st"
    updated = table.gm.post(f"{IMPORTS}?match=name", THIEF, 200)
    assert updated["cp"] == table.gm.post("/v1/sheets", THIEF)["cp"]
    assert updates(updated) == {"climbing": "replaced", "climbing_based_on": "replaced"}


def test_with_no_earlier_sheet_only_guesses_are_kept_and_only_once(table):
    made = table.gm.post("/v1/sheets", WANDERER).json
    edits = {"skilled": True, "strength": 1}
    own = table.character("Typed in", tgs=made["tgs"] | edits | {"name": None})
    first = table.gm.post(f"{IMPORTS}?character_id={own}", WANDERER, 200)
    assert (first["name"], first["tgs"]) == (made["name"], made["tgs"] | {"skilled": True})
    assert updates(first) == {"skilled": "kept"}
    table.gm.patch(f"/v1/characters/{own}", {"tgs": edits})
    assert table.gm.post(f"{IMPORTS}?character_id={own}", WANDERER, 200)["tgs"] == made["tgs"] | edits


def test_a_sheet_with_no_name_is_stored_and_says_so(table):
    nameless = json.loads(THIEF)
    del nameless["profile"]["name"]
    made = table.gm.post(IMPORTS, nameless, 201)
    assert (made["name"], "name" in [note["field"] for note in made["notes"]]) == ("Unnamed character", True)


def test_an_import_is_safe_to_repeat_in_either_form(table):
    key = {"Idempotency-Key": "drop"}
    assert (
        table.gm.post(IMPORTS, THIEF, 201, headers=key).json
        == table.gm.post(IMPORTS, data=form(THIEF), headers=key).json
    )
    table.gm.post(IMPORTS, WANDERER, 422, headers=key)


def thief(name, **more):
    sheet = json.loads(THIEF)
    return sheet | {"profile": {"name": name, **more}}


def test_matching_by_name_updates_instead_of_adding_a_twin(table):
    made = table.gm.post(f"{IMPORTS}?match=name", thief("Zo\u00eb Quill"), 201).json
    updated = table.gm.post(f"{IMPORTS}?match=name", thief("ZOE\u0308  quill", weight="100 lb"), 200).json
    assert (updated["id"], updated["version"], updated["cp"]["weight_lb"]) == (made["id"], 1, 124)
    assert table.gm.post(f"{IMPORTS}?match=name", thief("Maud"), 201)["id"] != made["id"]


def test_a_match_by_name_takes_the_external_id_and_keeps_a_weight_that_the_sheet_lacks(table):
    made = table.gm.post("/v1/characters", {"name": "Maud Quill", "cp": {"st": 9, "weight_lb": 120}}, 201).json
    updated = table.gm.post(f"{IMPORTS}?match=name&external_id=maud", THIEF, 200).json
    assert (updated["id"], updated["external_id"]) == (made["id"], "maud")
    assert (updated["cp"]["st"], updated["cp"]["weight_lb"]) == (11, 120)


def test_a_sheet_with_no_name_matches_nobody(table):
    for _ in range(2):
        table.gm.post(f"{IMPORTS}?match=name", thief(""), 201)


def test_a_climb_under_way_keeps_its_own_copy(table):
    climb = table.climb()
    before = climb.read()["climbers"]
    assert table.gm.post(f"{IMPORTS}?match=name", thief(before[0]["name"]), 200)["id"] in climb.ids.values()
    assert climb.read()["climbers"] == before


def test_a_dry_run_stores_nothing_and_answers_as_the_real_call_does(table):
    tried = table.gm.post(f"{IMPORTS}?match=name&dry_run=true", THIEF, 200).json
    assert (tried["created"], tried["changes"], tried["question"]) == (True, [], None)
    assert table.gm.get("/v1/characters")["items"] == []
    made = table.gm.post(IMPORTS, THIEF, 201).json
    stored, heavier = table.gm.get("/v1/characters").json, thief(made["name"], weight="100 lb")
    tried = table.gm.post(f"{IMPORTS}?match=name&dry_run=true", heavier, 200).json
    assert table.gm.get("/v1/characters").json == stored
    assert table.gm.post(f"{IMPORTS}?match=name", heavier, 200).json == tried
    assert (tried["created"], tried["question"]) == (False, None)
    assert tried["changes"] == ["Weight in pounds changes from 200 to 124."]


def test_a_dry_run_is_refused_where_the_real_call_would_be(table):
    table.gm.post(f"{IMPORTS}?external_id=taken", THIEF, 201)
    path = f"{IMPORTS}?character_id={table.character()}&external_id=taken&dry_run=true"
    assert table.gm.post(path, THIEF, 409)["code"] == "external_id_taken"


def test_the_gm_is_asked_before_typed_figures_are_replaced(table):
    read = table.gm.post("/v1/sheets", THIEF)["cp"]
    # Writing out an HP that followed from ST changes nothing.
    own = table.character("Maud Quill", cp=read | {"dx": 9, "hp": None})
    sheet = json.loads(THIEF)
    sheet["attributes"] = [row for row in sheet["attributes"] if row["attr_id"] != "hp"]
    sheet["attributes"].append({"attr_id": "hp", "calc": {"value": read["st"]}})
    updated = table.gm.post(f"{IMPORTS}?character_id={own}", sheet, 200)
    assert updated["changes"] == [f"DX changes from 9 to {read['dx']}."]
    assert updated["question"] == "This sheet would replace what was typed in for DX. Update Maud Quill from it?"


def test_the_gm_is_asked_before_an_edit_is_replaced_but_not_while_it_is_kept(table):
    made = table.gm.post(IMPORTS, WANDERER, 201).json
    table.gm.patch(f"/v1/characters/{made['id']}", {"name": "Renamed", "tgs": {"strength": 1}})
    path = f"{IMPORTS}?match=name&dry_run=true"
    assert table.gm.post(path, WANDERER)["question"] is None
    assert "typed in for STR." in table.gm.post(path, json.loads(WANDERER) | {"strength": 17})["question"]


@pytest.mark.parametrize(("name", "doubt"), [("Doug", "is for Doug"), ("", "has no name")])
def test_the_gm_is_asked_about_a_sheet_that_may_be_someone_elses(table, name, doubt):
    made = table.gm.post(IMPORTS, THIEF, 201).json
    asked = table.gm.post(f"{IMPORTS}?character_id={made['id']}&dry_run=true", thief(name))["question"]
    assert asked == f"This sheet {doubt}, so it may not be Maud Quill's. Update Maud Quill from it?"


def test_figures_for_the_other_game_are_added_without_a_question(table):
    own = table.character("Maud Quill", tgs={"strength": 9, "dexterity": 9})
    updated = table.gm.post(f"{IMPORTS}?character_id={own}", THIEF, 200)
    assert (updated["changes"], updated["question"]) == (["Figures for GURPS are added."], None)


def test_a_renamed_character_with_no_last_sheet_is_found_by_the_name_in_their_figures(table):
    own = table.character("The Magpie", cp=table.gm.post("/v1/sheets", THIEF)["cp"])
    for _ in range(2):
        updated = table.gm.post(f"{IMPORTS}?match=name", THIEF, 200)
        assert (updated["id"], updated["name"], updated["question"]) == (own, "The Magpie", None)


@pytest.mark.parametrize("query", ["character_id={id}", "external_id=0"])
def test_updating_one_character_reads_only_their_own_last_sheet(table, monkeypatch, query):
    made = [table.gm.post(f"{IMPORTS}?external_id={n}", thief(f"Thief {n}"), 201).json for n in range(4)]
    names, decode = set(), codec.decode_value

    def watched(*args):
        value = decode(*args)
        names.add(value and value.name)
        return value

    monkeypatch.setattr(codec, "decode_value", watched)
    table.gm.post(f"{IMPORTS}?{query.format(**made[0])}", thief("Thief 0"), 200)
    assert names == {"Thief 0", None}


def test_an_update_follows_the_sheets_wounds_and_tiredness_whatever_was_typed(table):
    def updated(hp, fp):
        sheet = json.loads(THIEF)
        sheet["attributes"][3:] = [
            {"attr_id": id, "calc": {"value": 12, "current": n}} for id, n in (("hp", hp), ("fp", fp))
        ]
        return table.gm.post(f"{IMPORTS}?match=name", sheet)

    made, hurt = updated(12, 12), updated(3, 2)
    assert hurt["changes"] == ["Injury changes from 0 to 9.", "Being tired changes from no to yes."]
    assert (hurt["cp"]["injury"], hurt["cp"]["tired"], hurt["question"]) == (9, True, None)
    assert updated(12, 12)["cp"] == made["cp"]
    table.gm.patch(f"/v1/characters/{made['id']}", {"cp": {"injury": 4}})
    healed = updated(12, 12)
    assert (healed["cp"], updates(healed)) == (made["cp"], {"injury": "replaced"})
