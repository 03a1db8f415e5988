"""What each release stored must open, whole, and what it rolled must be rolled again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from handhold import __version__
from tests.release.keep import BOUND_TOKEN, TOKENS, facts, play_on
from tests.support.client import within
from tests.support.saga import undo_everything
from tests.support.table import DOUG, Table

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
since_1_1 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)


def kept(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def expected_of(release, kind):
    expected = facts(kept(release, kind))
    return _in_todays_terms(expected) if release.name.startswith("1.") else expected


def _in_todays_terms(expected):
    """In 1.x a `deadline` of 60 meant no clock. Its fast-forward followed the advice of its day, which is no fact."""
    expected.pop("scene", None)
    if start := expected.get("scene_undone"):
        for each in (start, *start["climbers"]):
            del each["version"]
    played = [each.get("climb", each) for name, each in expected.items() if name != "read"]
    for defaults in (climb["defaults"] for climb in (*expected["read"]["climbs"], *played)):
        if defaults.get("deadline") == 60:
            defaults["deadline"] = None
    return expected


def opened_database(release, kind, new_api, new_url):
    return Table(new_api(url=restored(release, kind, new_url(kind))), {"id": None, **TOKENS})


def imported(release, api):
    return Table(api, api.post("/v1/campaigns/imports", (release / "export.json").read_bytes()).json)


@pytest.fixture(params=["database", "export"])
def opened(request, release, kind, new_api, new_url):
    """The release's campaign, and what it should show."""
    if request.param == "export":
        return imported(release, new_api(kind)), expected_of(release, "sqlite")
    return opened_database(release, kind, new_api, new_url), expected_of(release, kind)


def test_this_version_is_kept():
    assert __version__ in [release.name for release in RELEASES], "run `python -m tests.release.keep`"


def restored(release, kind, url):
    dump = (release / f"{kind}.sql").read_text("utf-8")
    if kind == "sqlite":
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(dump)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(dump)
    return url


@every_release
def test_its_campaign_opens_whole_plays_on_and_undoes_to_its_start(opened):
    table, expected = opened
    assert len({each["status"] for climb in expected["read"]["climbs"] for each in (climb, *climb["climbers"])}) == 8
    played = play_on(table)
    assert expected == within(played, expected)
    for start in played["starts"]:
        assert {(each["status"], each["rounds"]) for each in start["climbers"]} == {("climbing", 0)}
        assert (start["round"], start["line_ft"]) == (0, None)


@every_release
def test_its_campaign_is_exported_and_imported_again_whole(opened, new_api):
    (table, expected), api = opened, new_api()
    again = Table(api, api.post("/v1/campaigns/imports", table.gm.get("/v1/campaigns/current/export").content).json)
    assert expected == within(play_on(again), expected)


@since_1_1
def test_its_bound_token_is_still_bound(release, kind, new_api, new_url):
    gm = opened_database(release, kind, new_api, new_url).gm
    climbers = [each for climb in gm.get("/v1/climbs")["items"] for each in climb["climbers"]]
    [scout] = (each["character_id"] for each in climbers if each["name"] == "Scout")
    assert gm.using(BOUND_TOKEN).get("/v1/campaigns/current")["character_ids"] == [scout]


@since_1_1
def test_its_deadline_counts_down_from_where_it_was(opened):
    table, expected = opened
    [castle] = (each for each in expected["read"]["climbs"] if each["line_ft"])
    path, before = f"/v1/climbs/{castle['id']}", table.gm.get(f"/v1/climbs/{castle['id']}").json
    for _ in range(2):
        climb = table.player.post(f"{path}/rounds", {"until": "round"})["climb"]
    assert climb["round"] > before["round"]
    assert climb["defaults"]["deadline"] == castle["defaults"]["deadline"] - (climb["round"] - before["round"])
    start = expected["scene_undone"]["defaults"]
    assert within(undo_everything(table, path)["defaults"], start) == start


@pytest.mark.parametrize("release", RELEASES[:3], ids=lambda folder: folder.name)
def test_what_1_x_stored_keeps_the_articles_terms(opened):
    table, _ = opened
    saved = [each for each in table.gm.get("/v1/obstacles")["items"] if each["cp"]]
    assert {each["cp"]["scale"] for each in saved} == {1}
    tall = table.gm.patch(f"/v1/obstacles/{saved[0]['id']}", {"cp": {"height_ft": 200}})
    assert table.start(obstacle_id=tall["id"], climbers=[DOUG]).started["obstacle"]["scale"] == 1
    named = {each["name"]: each for each in table.gm.get("/v1/climbs")["items"]}
    cairn, wall = named["The wall"], named["The north wall"]
    assert not cairn["defaults"]["rope_holds"]
    terms = {"tactic": "inflict", "deadline": None, "has_rope": False, "uses_luck": False}
    assert (within(wall["defaults"], terms), wall["obstacle"]["scale"]) == (terms, 1)
    path = f"/v1/climbs/{wall['id']}"
    table.gm.post(f"{path}/landings")
    entered = table.gm.post(f"{path}/entries", {"climber": {"name": "Newcomer", **DOUG}})["climb"]
    assert not any(each["defaults"]["advised"] for each in entered["climbers"])


@every_release
def test_its_seeded_replies_are_repeated(release, stateless):
    for case in kept(release, "seeded"):
        assert case["reply"] == within(stateless.post(case["path"], case["request"]).json, case["reply"])
