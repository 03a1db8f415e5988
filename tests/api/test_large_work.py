"""Imports and deletions, which are done out of sight in many short transactions."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from handhold.store import campaigns, claims, tables
from handhold.store.faults import Fault, Faulty
from tests.support.table import GOOD, Table

EXPORT, IMPORTS, FEED = "/v1/campaigns/current/export", "/v1/campaigns/imports", "/v1/campaigns/current/events"


class Killed(BaseException):
    pass


class Scene:
    """A service of its own, with one campaign whose log takes several steps."""

    def __init__(self, api, monkeypatch):
        self.api, self.monkeypatch, self.database = api, monkeypatch, api.target.extensions["handhold"].database
        monkeypatch.setattr(claims, "BATCH", 2)
        self.other = Table(api).climb()
        self.empty = self.rows()
        self.table = Table(api)
        self.cursor, self.climb = self.table.gm.get(FEED)["cursor"], self.table.climb()
        for key in "abcde":
            self.climb.act("adjustments", "Doug", state={"cp": ord(key) - 96}, headers={"Idempotency-Key": key})
        self.file = self.table.gm.get(EXPORT).json

    def rows(self):
        with self.database.reading() as connection:
            counted = (table for table in tables.metadata.sorted_tables)
            return {table.name: connection.scalar(select(func.count()).select_from(table)) for table in counted}

    def listed(self):
        with self.database.reading() as connection:
            return [each.id for each in campaigns.oldest_first(connection)]

    def delete(self):
        self.table.gm.delete(f"/v1/campaigns/current?confirm={self.table.id}")

    def after_step(self, number, then):
        """`then` runs once, between two transactions."""
        step, left = claims.step, [number]

        @contextmanager
        def counted(*arguments):
            with step(*arguments) as connection:
                yield connection
            left[0] -= 1
            if not left[0]:
                then()

        self.monkeypatch.setattr(claims, "step", counted)
        return left

    def kill_an_import(self):
        def die():
            raise Killed

        self.delete()
        self.after_step(5, die)
        with self.monkeypatch.context() as dead:
            dead.setattr(claims, "clear_away", lambda *_: None)
            with pytest.raises(Killed):
                self.api.post(IMPORTS, self.file)
        assert self.rows()["events"] == 4
        assert self.listed() == [self.other.table.id]


@pytest.fixture
def scene(new_api, kind, monkeypatch):
    return Scene(new_api(kind), monkeypatch)


def test_another_table_plays_during_an_import_that_nobody_can_see_yet(scene):
    def meanwhile():
        assert scene.listed() == [scene.other.table.id]
        assert scene.rows()["events"] == 2
        scene.other.act("turns", dice=GOOD)

    scene.delete()
    scene.after_step(4, meanwhile)
    assert Table(scene.api, scene.api.post(IMPORTS, scene.file).json).gm.get(EXPORT).json == scene.file
    assert scene.other.read()["version"] == 1


def test_a_campaign_is_gone_before_its_rows_are(scene):
    def meanwhile():
        scene.table.gm.get("/v1/climbs", 401)
        assert (scene.listed(), scene.rows()["events"]) == ([scene.other.table.id], 3)
        scene.other.table.gm.patch(scene.other.path, {"name": "Meanwhile"})

    scene.after_step(1, meanwhile)
    scene.delete()
    assert (scene.other.read()["name"], scene.rows()) == ("Meanwhile", scene.empty)


def test_a_climb_is_gone_before_its_log_is(scene):
    def meanwhile():
        assert scene.rows()["events"] == 3
        scene.table.gm.get(scene.climb.path, 404)
        assert (
            scene.table.gm.get(f"{FEED}?cursor={scene.cursor}")["items"] == scene.table.gm.get(EXPORT)["events"] == []
        )
        assert len(scene.listed()) == 2
        scene.table.character("Meanwhile")

    scene.after_step(1, meanwhile)
    scene.table.gm.delete(scene.climb.path)
    assert [scene.rows()[name] for name in ("campaigns", "climbs", "events", "characters")] == [2, 1, 0, 3]


def test_a_failed_import_leaves_no_rows(scene):
    def fail():
        raise Faulty(Fault.disk_full, "a test")

    scene.delete()
    scene.after_step(5, fail)
    scene.api.post(IMPORTS, scene.file, 503)
    assert scene.rows() == scene.empty


def test_a_killed_import_can_be_tried_again_at_once(scene):
    scene.kill_an_import()
    assert Table(scene.api, scene.api.post(IMPORTS, scene.file).json).gm.get(EXPORT).json == scene.file


def test_a_killed_import_is_cleared_away_at_the_next_start(scene, monkeypatch):
    monkeypatch.setattr(claims, "LASTS", timedelta(seconds=0.2))
    scene.kill_an_import()
    claims.clear_after_a_crash(scene.database)
    assert scene.rows() == scene.empty


def test_clearing_away_spares_an_import_that_is_under_way(scene, monkeypatch):
    monkeypatch.setattr(claims, "LASTS", timedelta(minutes=1))
    scene.delete()
    left = scene.after_step(4, lambda: claims.clear_away(scene.database))
    scene.api.post(IMPORTS, scene.file, 201)
    assert left[0] < 0


def test_of_two_imports_of_one_file_the_later_is_kept_whole(scene):
    later = []
    scene.delete()
    scene.after_step(4, lambda: later.append(scene.api.post(IMPORTS, scene.file, 201).json))
    assert "Another import" in scene.api.post(IMPORTS, scene.file, 409)["detail"]
    assert Table(scene.api, later[0]).gm.get(EXPORT).json == scene.file


def test_the_limit_on_campaigns_holds_when_an_import_ends(new_api, kind, monkeypatch):
    scene = Scene(new_api(kind, max_campaigns=3), monkeypatch)
    scene.after_step(1, lambda: Table(scene.api))
    assert scene.api.post(f"{IMPORTS}?as=copy", scene.file, 409)["code"] == "limit_reached"
    assert scene.rows()["campaigns"] == 3
