import json
import re

import pytest

from handhold import limits
from tests.support.saga import everything, play_saga, play_scenes, undo_everything
from tests.support.table import DOUG, SLIP, WALL, Table

EXPORT, COPY = "/v1/campaigns/current/export", "/v1/campaigns/imports?as=copy"
ID = re.compile(r"\b[0-9a-f]{24}\b")


def ids_aside(document):
    """With each id replaced by the order of its first appearance."""
    seen = {}
    return json.loads(ID.sub(lambda found: f"id{seen.setdefault(found[0], len(seen))}", json.dumps(document)))


def test_a_copy_shares_no_id_and_plays_on_like_its_original(api, table):
    castle = play_scenes(table)
    castle.act("entries", climber={"name": "Never here", **DOUG})
    castle.act("undo")
    play_saga(table)
    file = table.gm.get(EXPORT)
    copy = Table(api, api.post(COPY, file.content, 201).json)
    copied = copy.gm.get(EXPORT)
    assert not set(ID.findall(file.text)) & set(ID.findall(copied.text))
    named_alike = copied.json | {"campaign": copied["campaign"] | {"name": file["campaign"]["name"]}}
    assert ids_aside(named_alike) == ids_aside(file.json)

    def play_on(table):
        path = f"/v1/climbs/{table.gm.get('/v1/climbs?channel=chat:1')['items'][0]['id']}"
        played = table.gm.post(f"{path}/rounds", {"until": "round"})["result"]
        assert played["turns"]
        return ids_aside([played["summary"], table.gm.get(path).json, undo_everything(table, path)])

    untouched = everything(table)
    in_the_copy = play_on(copy)
    assert everything(table) == untouched
    assert in_the_copy == play_on(table)


def test_luck_can_be_spent_on_a_fall_from_before_the_copy(api, table):
    climb = table.climb(climbers={"Doug": DOUG | {"luck": 1}}, uses_luck=True, seed="luck")
    climb.put("Doug", 12)
    climb.act("turns", dice=SLIP)
    copy = Table(api, api.post(COPY, table.gm.get(EXPORT).content).json)
    assert climb.ids["Doug"] not in copy.gm.get(EXPORT).text
    [copied] = copy.gm.get("/v1/climbs")["items"]
    rerolled = copy.gm.post(f"/v1/climbs/{copied['id']}/rerolls", {"character_id": "Doug", "roll": "hold"})
    assert ids_aside(rerolled["result"]) == ids_aside(climb.act("rerolls", "Doug", roll="hold")["result"])


def test_a_copy_leaves_alone_the_texts_that_are_also_ids(api, table):
    own = table.character()
    texts = dict.fromkeys(("name", "external_id", "channel", "seed", "actor"), own)
    climb = table.start(character_ids=[own], obstacle=WALL, **texts)
    climb.act("adjustments", "Doug", state={"cp": 1}, reason=own, actor=own)
    copied = Table(api, api.post(COPY, table.gm.get(EXPORT).content).json).gm.get(EXPORT)
    [kept], [event] = copied["climbs"], copied["events"]
    [member] = kept["play"]["members"]
    assert {kept[name] for name in ("name", "external_id", "channel", "started_by")} == {own}
    assert {kept["play"]["defaults"]["seed"], member["entered_by"], *map(event.get, ("reason", "actor", "seed"))} == {
        own
    }
    assert member["character_id"] == event["character_id"] == copied["characters"][0]["id"] != own


def test_a_taken_id_points_to_the_copy_and_nothing_else_is_one(api, table):
    file = table.gm.get(EXPORT).content
    assert "?as=copy" in api.post("/v1/campaigns/imports", file, 409)["detail"]
    assert "copy" in api.post("/v1/campaigns/imports?as=twin", file, 422)["errors"]["as"][0]


@pytest.mark.parametrize("name", ["The Goblin Fortress", "x" * limits.NAME])
def test_a_copy_and_a_copy_of_it_are_each_marked_once_in_their_name(api, table, name):
    table.gm.patch("/v1/campaigns/current", {"name": name})
    for _ in range(2):
        opened = api.post(COPY, table.gm.get(EXPORT).content, 201).json
        assert re.fullmatch(rf"{name[:71]} \(copy, \d{{4}}-\d\d-\d\d \d\d:\d\d UTC\)", opened["name"])
        table = Table(api, opened)
        assert table.gm.get("/v1/campaigns/current")["name"] == opened["name"]
