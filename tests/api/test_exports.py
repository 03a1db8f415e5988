import copy
import io
import json
import random

import pytest

from handhold import limits
from handhold.schemas.campaigns import import_file
from handhold.store import codec
from handhold.store.upgrades import UPGRADES
from tests.support.client import spec
from tests.support.saga import everything, play_chases, play_saga, undo_everything
from tests.support.table import Table

EXPORT, IMPORTS = "/v1/campaigns/current/export", "/v1/campaigns/imports"


@pytest.fixture
def exported(api, table):
    """A saga's export, whose campaign is gone."""
    play_saga(table)
    play_chases(table)
    file = table.gm.get(EXPORT).json
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    return file


def test_a_campaign_moves_to_postgresql_and_back_and_plays_on(new_api):
    first = Table(new_api("sqlite"))
    climb, chase, table = play_saga(first), play_chases(first), first
    for api in (new_api("postgresql"), new_api("sqlite")):
        file = table.gm.get(EXPORT).content
        assert b"hh_" not in file
        table = Table(api, api.post(IMPORTS, file, 201).json)
        assert everything(table) == everything(first)
        assert table.gm.get(EXPORT).json == json.loads(file)
        api.using(first.gm.token).get("/v1/climbs", 401)
    catches = [climb.act("catches", "Spare", by=each.player).json for each in (first, table)]
    assert catches[0] == catches[1]
    rerolls = [chase.act("rerolls", "Thief", by=each.player).json for each in (first, table)]
    assert rerolls[0] == rerolls[1]
    for path in (climb.path, chase.path):
        assert undo_everything(table, path) == undo_everything(first, path)


def test_an_import_whose_reply_was_lost_can_be_tried_again_until_it_is_used(api, exported):
    lost = Table(api, api.post(IMPORTS, exported, 201).json)
    api.post(IMPORTS, exported | {"obstacles": []}, 409)
    again = Table(api, api.post(IMPORTS, exported, 201).json)
    lost.gm.get("/v1/climbs", 401)
    again.player.get("/v1/climbs")
    assert api.post(IMPORTS, exported, 409)["code"] == "id_taken"
    assert again.gm.get(EXPORT).json == exported


def test_an_import_checks_each_event_once(api, exported, monkeypatch):
    check, places = import_file._event, []
    monkeypatch.setattr(import_file, "_event", lambda *given: places.append(given[-1]) or check(*given))
    api.post(IMPORTS, exported, 201)
    assert sorted(places) == list(range(len(exported["events"])))


def test_taken_ids_are_a_409_and_nothing_is_added(api, exported):
    Table(api, api.post(IMPORTS, exported, 201).json).gm.get("/v1/climbs")
    assert api.post(IMPORTS, exported, 409)["code"] == "id_taken"
    exported["campaign"]["id"] = other_id = exported["campaign"]["id"] + "x"
    api.post(IMPORTS, exported, 409)
    bare = exported | {name: [] for name in ("characters", "obstacles", "climbs", "events")}
    assert api.post(IMPORTS, bare, 201)["id"] == other_id


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("as_form", [False, True])
def test_an_export_survives_an_editor(api, exported, encoding, as_form):
    saved = json.dumps(exported, indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    opened = api.post(IMPORTS, data={"file": (io.BytesIO(saved), "backup.json")} if as_form else saved)
    assert Table(api, opened.json).gm.get(EXPORT).json == exported


def test_a_full_campaign_is_imported_and_stays_full(api, exported, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 1000)
    monkeypatch.setattr(limits, "EVENTS", 3)
    table = Table(api, api.post(IMPORTS, exported).json)
    assert table.gm.post(f"/v1/climbs/{exported['climbs'][1]['id']}/undo", {}, 409)["code"] == "limit_reached"


def test_a_spoiled_export_is_refused_by_name(api, exported):
    def spoiled(spoil):
        spoil(file := copy.deepcopy(exported))
        return api.post(IMPORTS, file, 422)["detail"]

    assert "later release" in spoiled(lambda file: file.update(format_version=codec.FORMAT + 1))
    assert "not a Handhold export" in spoiled(lambda file: file.clear())
    assert "`events`" in spoiled(lambda file: file.pop("events"))
    assert "not whole" in spoiled(lambda file: file["events"].pop())
    assert "out of order" in spoiled(lambda file: file["events"].reverse())
    assert "same id" in spoiled(lambda file: file["characters"].append(file["characters"][0]))
    assert "held by nobody" in spoiled(lambda file: file["climbs"][0]["play"]["members"][3].update(held_by=None))
    assert "their cap" in spoiled(lambda file: file["events"][0]["before"]["members"][0]["state"].update(cp=99))
    assert "not begun" in spoiled(lambda file: file["climbs"][-1]["play"].update(round=0))
    assert "Luck" in spoiled(lambda file: file["climbs"][-1]["play"]["bad_luck"][0].update(action="undo"))
    assert "cut off" in api.post(IMPORTS, json.dumps(exported).encode()[:-500], 400)["detail"]
    assert "cut off" in api.post(IMPORTS, b"", 400)["detail"]


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_a_mutated_export_is_refused_or_playable(api, exported):
    api, choose, accepted = type(api)(api.target, checked=False), random.Random(3).choice, 0
    whole = json.dumps(exported)
    for _ in range(120):
        file = json.loads(whole)
        node, key = choose(list(places(choose([file["climbs"], file["events"], file["characters"], file["campaign"]]))))
        node[key] = choose([None, 0, -1, 2**40, 1.5, "", "x", "\0", "held", "2", [], {}, True])
        opened = api.post(IMPORTS, file, (201, 400, 422))
        if opened.status == 201:
            accepted += 1
            table = Table(api, opened.json)
            for climb in everything(table)["climbs"]:
                path = f"/v1/climbs/{climb['id']}"
                for choice in [each for each in table.gm.get(f"{path}/choices")["choices"] if each["primary"]][:1]:
                    table.gm.post(f"{path}/choices/{choice['id']}")
                table.gm.post(f"{path}/undo", {"back_to": 0})
                table.gm.get(f"{path}/choices")
            table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    assert 0 < accepted < 60


def test_an_event_need_not_have_every_field_of_todays_replies(api, exported):
    """An export from an earlier release lacks whatever replies have gained since."""
    turn = next(event["result"] for event in exported["events"] if event["action"] == "turns")
    assert "cp_cap" in spec()["components"]["schemas"]["ClimberFigures"]["required"]
    del turn["climber"]["cp_cap"]
    assert Table(api, api.post(IMPORTS, exported).json).gm.get(EXPORT).json == exported


def test_one_upgrade_step_serves_the_database_and_imports(api, table, exported, monkeypatch):
    def shouted(kind, document):
        return document | {"summary": document["summary"].upper()} if kind == "result" else document

    stored = Table(api).climb()
    said = stored.act("turns")["result"]["summary"]
    monkeypatch.setitem(UPGRADES, codec.FORMAT, shouted)
    monkeypatch.setattr(codec, "FORMAT", codec.FORMAT + 1)
    assert stored.events()[0]["result"]["summary"] == said.upper()
    again = Table(api, api.post(IMPORTS, exported).json).gm.get(EXPORT)
    assert again["format_version"] == exported["format_version"] + 1
    assert again["events"][0]["result"]["summary"] == exported["events"][0]["result"]["summary"].upper()
