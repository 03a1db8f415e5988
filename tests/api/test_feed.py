"""Hearing of changes: the feed, and `wait`."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from handhold import limits
from tests.support.table import DOUG, GOOD, WALL, Table

FEED = "/v1/campaigns/current/events"


class Follower:
    def __init__(self, client):
        self.client, self.cursor = client, client.get(FEED)["cursor"]

    def hear(self, query=""):
        reply = self.client.get(f"{FEED}?cursor={self.cursor}{query}")
        self.cursor = reply["cursor"]
        return reply["items"]


def heard(events):
    return [(event["climb_id"], event["action"]) for event in events]


@pytest.fixture
def waiting(api):
    """Starts a request, and returns its future once the service is holding it."""

    def start(send, client=api):
        watcher = client.target.extensions["handhold"].watcher
        held, future, deadline = watcher.waiters, pool.submit(send), time.monotonic() + 20
        while watcher.waiters == held:
            assert not future.done(), future.result()
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return future

    with ThreadPoolExecutor(20) as pool:
        yield start


def test_it_starts_at_the_present_and_gives_every_climbs_events_in_order(api, table):
    first, second = table.climb(), table.climb()
    first.act("turns", dice=GOOD)
    assert table.gm.get(f"{FEED}?cursor=&wait=30")["items"] == []
    follower = Follower(table.player)
    Table(api).climb().act("turns")
    second.act("turns", dice=GOOD, actor="Kim")
    first.act("withdrawals")
    second.act("undo")
    events = follower.hear("&limit=2&render=discord") + follower.hear()
    assert heard(events) == [(second.id, "turns"), (first.id, "withdrawals"), (second.id, "undo")]
    assert (events[0]["actor"], events[2]["undoes"]) == ("Kim", 1)
    assert events[0]["result"]["rendered"]["discord"].startswith("**Doug climbs")
    assert follower.hear() == []


def test_a_player_hears_nothing_that_the_log_would_hide(table):
    secret, shown = table.climb(hidden=True), table.climb(seed="a secret seed")
    player, gm = Follower(table.player), Follower(table.gm)
    secret.act("turns", dice=GOOD)
    shown.act("adjustments", reason="A secret reason.")
    events = player.hear()
    assert [{key: value for key, value in each.items() if key != "climb_id"} for each in events] == shown.events(
        table.player
    )
    assert "secret" not in str(events)
    assert heard(gm.hear()) == [(secret.id, "turns"), (shown.id, "adjustments")]


def test_a_reveal_replays_nothing_and_a_deletion_takes_its_events_away(table):
    secret, doomed = table.climb(hidden=True), table.climb()
    follower = Follower(table.player)
    secret.act("turns", dice=GOOD)
    assert follower.hear() == []
    table.gm.patch(secret.path, {"hidden": False})
    doomed.act("turns")
    table.gm.delete(doomed.path)
    secret.act("withdrawals")
    assert heard(follower.hear()) == [(secret.id, "withdrawals")]


def test_a_cursor_from_before_an_import_is_refused_and_a_new_one_works(api, table):
    climb, old = table.climb(), Follower(table.gm)
    climb.act("turns", dice=GOOD)
    file = table.gm.get("/v1/campaigns/current/export").content
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    moved = Table(api, api.post("/v1/campaigns/imports", file).json)
    assert moved.gm.get(f"{FEED}?cursor={old.cursor}", 409)["code"] == "stale_cursor"
    follower = Follower(moved.gm)
    climb.act("undo", by=moved.gm)
    assert heard(follower.hear()) == [(climb.id, "undo")]
    assert "cursor" in moved.gm.get(f"{FEED}?cursor=7", 422)["errors"]


def test_a_waiter_holds_no_connection_and_hears_only_of_what_it_may_see(table, waiting, shared_database):
    secret, shown, follower = table.climb(hidden=True), table.climb(), Follower(table.player)
    futures = [waiting(lambda: Follower(table.player).hear("&wait=30")) for _ in range(5)]
    # The one thread that polls for them all may have one.
    assert shared_database.engine.pool.checkedout() <= 1
    secret.act("turns")
    assert follower.hear("&wait=1") == []
    assert not any(future.done() for future in futures)
    shown.act("turns")
    assert [heard(future.result(20)) for future in futures] == [[(shown.id, "turns")]] * 5


@pytest.mark.parametrize("suffix", ["", "/events", None])
def test_an_unchanged_read_is_held_until_it_changes(table, waiting, suffix):
    climb = table.climb()
    path = "/v1/climbs" if suffix is None else climb.path + suffix
    unchanged = {"If-None-Match": table.player.get(path).headers["ETag"]}
    table.player.get(f"{path}?wait=1", 304, headers=unchanged)
    future = waiting(lambda: table.player.get(f"{path}?wait=30", headers=unchanged))
    table.character()
    climb.act("turns")
    assert future.result(20).json == table.player.get(path).json


def test_a_wait_ends_when_its_token_is_revoked_or_its_campaign_deleted(table, waiting):
    token = table.gm.post("/v1/campaigns/current/tokens", {"role": "player"})
    path = f"{FEED}?wait=30&cursor={Follower(table.gm).cursor}"
    revoked = waiting(lambda: table.gm.using(token["token"]).get(path, None))
    deleted = waiting(lambda: table.player.get(path, None))
    table.gm.delete(f"/v1/campaigns/current/tokens/{token['id']}")
    assert (revoked.result(20).status, deleted.done()) == (401, False)
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    assert deleted.result(20).status == 401


def test_past_the_most_waiters_the_answer_comes_at_once_and_a_stop_ends_the_rest(new_api, waiting, monkeypatch):
    api = new_api()
    table = Table(api)
    monkeypatch.setattr(limits, "WAITERS", 1)
    path = f"{FEED}?wait=30&cursor={Follower(table.gm).cursor}"
    held = waiting(lambda: table.gm.get(path), api)
    assert table.gm.get(path).headers["Retry-After"] == "2"
    table.gm.post("/v1/climbs", {"climbers": [DOUG], "obstacle": WALL})
    assert not held.done()
    api.target.extensions["handhold"].watcher.stop()
    assert held.result(20)["items"] == []
