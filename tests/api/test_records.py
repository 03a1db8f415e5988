import pytest

from tests.support.table import BORIS, DOUG, WALL, Table


def test_a_character_is_stored_without_what_follows_from_the_rest(table):
    made = table.gm.post("/v1/characters", {"name": " Doug ", "cp": DOUG, "external_id": 42}, 201).json
    assert (made["name"], made["external_id"], made["version"], made["tgs"]) == ("Doug", "42", 0, None)
    assert not {"hp", "thrust"} & made["cp"].keys()
    assert table.gm.get(f"/v1/characters/{made['id']}").json == made


def test_a_patch_merges_and_null_restores_a_default(table):
    path = f"/v1/characters/{table.character(cp={**DOUG, 'hp': 20, 'dx': 12}, tgs=BORIS)}"
    edited = table.gm.patch(path, {"cp": {"st": 18, "hp": None}, "tgs": None}).json
    assert (edited["cp"]["st"], edited["cp"]["dx"], edited["tgs"], edited["version"]) == (18, 12, None, 1)
    assert "hp" not in edited["cp"]


def test_a_record_can_be_read_edited_and_sent_back(table):
    climb = table.climb()
    paths = [f"/v1/characters/{climb.ids['Doug']}", f"/v1/obstacles/{climb.read()['obstacle_id']}", climb.path]
    for path in [*paths, "/v1/campaigns/current"]:
        read = table.gm.get(path).json
        sent_back = table.gm.patch(path, read | {"name": "New", "id": "x"}).json
        # A climb's summary has its name in it.
        if path == climb.path:
            read["summary"] = read["summary"].replace(read["name"], "New")
        assert sent_back == read | {"name": "New", "version": 1}
        assert table.gm.patch(path, {"name": "Lost", "expected_version": 0}, 409)["current_version"] == 1


def test_changing_a_preset_changes_its_figures(table):
    made = table.gm.post("/v1/obstacles", {"name": "Wall", "cp": WALL})
    table.gm.patch(f"/v1/obstacles/{made['id']}", {"cp": {"preset": "tree"}})
    order = {"system": "cp", "obstacle_id": made["id"], "character_ids": [table.character()]}
    assert table.gm.post("/v1/climbs", order)["sections"][0]["figures"]["skill"] == 9


@pytest.mark.parametrize(
    ("patch", "path"),
    [
        ({"cp": None}, "cp"),
        ({"name": None}, "name"),
        ({"cp": {"st": None}}, "cp.st"),
        ({"cp": {"sd": None}}, "cp.sd"),
        ({"tgs": {"strength": 9}}, "tgs.dexterity"),
    ],
)
def test_a_patch_that_would_spoil_a_record_changes_nothing(table, patch, path):
    address = f"/v1/characters/{table.character(cp=DOUG)}"
    assert list(table.gm.patch(address, patch, 422)["errors"]) == [path]
    assert table.gm.get(address)["version"] == 0


def test_a_stored_obstacle_needs_a_height(table):
    assert list(table.gm.post("/v1/obstacles", {"name": "Tree", "cp": {"preset": "tree"}}, 422)["errors"]) == [
        "cp.height_ft"
    ]


def test_custom_rows_are_stored_in_their_canonical_form(table):
    rows = [{"code": "eels", "text": "Eels.", "dice": "D8 + 1"}]
    made = table.gm.post("/v1/obstacles", {"name": "Moat", "tgs": {"consequences": rows}})
    edited = table.gm.patch(f"/v1/obstacles/{made['id']}", {"tgs": {"severity": 1}})
    assert edited["tgs"]["consequences"] == [
        {"code": "eels", "text": "Eels.", "dice": "1d8+1", "ends_climb": False, "fatigue": None}
    ]


def test_an_external_id_is_unique_by_campaign_and_kind(api, table):
    body = {"name": "Doug", "cp": DOUG, "external_id": "Actor.'; --"}
    first = table.gm.post("/v1/characters", body)["id"]
    assert table.gm.post("/v1/characters", body, 409)["existing_id"] == first
    assert (
        table.gm.patch(f"/v1/characters/{table.character()}", {"external_id": body["external_id"]}, 409)["existing_id"]
        == first
    )
    table.gm.post("/v1/obstacles", body | {"cp": WALL})
    Table(api).gm.post("/v1/characters", body)
    assert [each["id"] for each in table.gm.get("/v1/characters?external_id=Actor.%27%3B+--")["items"]] == [first]


def test_pages_run_newest_first_through_changes(table):
    ids = [table.character(str(number)) for number in range(5)]
    first = table.gm.get("/v1/characters?limit=2").json
    table.character("Late")
    table.gm.delete(f"/v1/characters/{ids[3]}")
    second = table.gm.get(f"/v1/characters?limit=3&cursor={first['next']}").json
    assert [each["name"] for each in first["items"] + second["items"]] == list("43210")
    assert second["next"] is None


def test_deleting_a_campaign_needs_its_id_and_takes_everything(api, table):
    table.climb().act("turns", headers={"Idempotency-Key": "k"})
    exported = table.gm.get("/v1/campaigns/current/export").content
    table.gm.delete("/v1/campaigns/current", 422)
    table.gm.delete("/v1/campaigns/current?confirm=yes", 422)
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    table.player.get("/v1/campaigns/current", 401)
    # An import would clash with any row that was left.
    assert api.post("/v1/campaigns/imports", exported)["id"] == table.id


def test_an_unknown_name_is_answered_with_the_names_there_are(table):
    table.character("Maud Quill")
    start = {"system": "cp", "character_ids": ["Maud"], "obstacle": {"preset": "tree", "height_ft": 9}}
    for path, body in (("climbs", start), ("campaigns/current/tokens", {"role": "player", "character_ids": ["Maud"]})):
        assert "Maud Quill" in table.gm.post(f"/v1/{path}", body, 404)["detail"]
