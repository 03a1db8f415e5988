"""What each release stored must open, whole, and what it rolled must be rolled again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from handhold import __version__
from tests.release.breaks import breaks
from tests.release.keep import BOUND_TOKEN, TOKENS, play_on
from tests.support.client import spec, within
from tests.support.table import Table

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def kept(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def as_released(played, expected):
    """A release may offer more than the one before: until 1.2.0, a Cairn climb had no fast-forward."""
    for now, then in zip(played["read"]["climbs"], expected["read"]["climbs"], strict=True):
        if then["system"] == "tgs" and not then.get("fast_forward"):
            now["fast_forward"] = []
    return within(played, expected)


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
def test_its_database_opens_and_plays_on(release, new_api, new_url, kind):
    url, expected = restored(release, kind, new_url(kind)), kept(release, kind)
    climbs = expected["read"]["climbs"]
    assert len({each["status"] for climb in climbs for each in (climb, *climb["climbers"])}) == 8
    api = new_api(url=url)
    assert expected == as_released(play_on(Table(api, {"id": None, **TOKENS})), expected)
    if release.name != "1.0.0":
        [scout] = (each["character_id"] for climb in climbs for each in climb["climbers"] if each["name"] == "Scout")
        assert api.using(BOUND_TOKEN).get("/v1/campaigns/current")["character_ids"] == [scout]


@every_release
def test_its_export_imports_and_plays_on(release, new_api, kind):
    api, expected = new_api(kind), kept(release, "sqlite")
    opened = api.post("/v1/campaigns/imports", (release / "export.json").read_bytes())
    assert expected == as_released(play_on(Table(api, opened.json)), expected)


@every_release
def test_its_seeded_replies_are_repeated(release, stateless):
    for case in kept(release, "seeded"):
        assert case["reply"] == within(stateless.post(case["path"], case["request"]).json, case["reply"])


@every_release
def test_its_clients_keep_working(release):
    old = kept(release, "openapi")
    if release.name == "1.0.0":
        # Only a file that 1.0.0 refused can have this format, so no client of it is ever sent the new value.
        for name in ("Sheet", "ImportedCharacter"):
            old["components"]["schemas"][name]["properties"]["format"]["enum"].append("gca5")
    assert list(breaks(old, spec())) == []
