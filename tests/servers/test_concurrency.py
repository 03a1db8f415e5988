"""Two real server processes on one database."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import Client
from tests.support.server import Server
from tests.support.table import DOUG, WALL, Table

AT_ONCE = 32


@pytest.fixture(scope="module")
def pair(kind, new_url, tmp_path_factory):
    """They start together on an empty database."""
    url, folder = new_url(kind), tmp_path_factory.mktemp("pair")
    servers = [Server(folder / f"{name}.log", url) for name in "ab"]
    try:
        yield [Client(server.wait().url) for server in servers]
    finally:
        for server in servers:
            server.kill()


def together(pair, token, send, count=AT_ONCE):
    barrier = threading.Barrier(count)

    def one(number):
        barrier.wait()
        return send(pair[number % 2].using(token), number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(one, range(count)))


def turns(pair, headers=None, **order):
    table = Table(pair[0])
    climb = table.climb(obstacle={**WALL, "height_ft": 10_000})
    order["dice"] = {"hold": 3, "obstacle_hold": 18}
    return climb, together(
        pair, table.gm.token, lambda gm, _: climb.act("turns", by=gm, expect=None, headers=headers, **order)
    )


def test_both_come_up(pair, kind):
    assert [api.get("/healthz")["database"] for api in pair] == [kind, kind]


def test_simultaneous_turns_each_start_where_the_last_left_off(pair):
    climb, replies = turns(pair)
    events = climb.events()
    assert (
        sorted(reply["climb"]["version"] for reply in replies)
        == [each["version"] for each in events]
        == [*range(1, 33)]
    )
    state = {"cp": 0, "obstacle_cp": 0, "progress_ft": 0}
    for result in (event["result"] for event in events):
        state = {part: value + sum(effect[part] for effect in result["effects"]) for part, value in state.items()}
        assert result["state"] == state
    assert (climb.climber()["state"], climb.climber()["rounds"]) == (state, AT_ONCE)


@pytest.mark.parametrize("guard", ["expected_version", "expected_climber_version"])
def test_with_one_guard_exactly_one_wins(pair, guard):
    climb, replies = turns(pair, **{guard: 0})
    assert Counter(reply.json.get("code") for reply in replies) == {None: 1, "stale_version": 31}
    assert len(climb.events()) == 1


def test_with_one_key_there_is_one_event_and_equal_replies(pair):
    climb, replies = turns(pair, headers={"Idempotency-Key": "one"})
    assert {(reply.status, reply.content) for reply in replies} == {(201, replies[0].content)}
    assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 31
    assert len(climb.events()) == 1


def test_one_external_id_goes_to_one_record(pair):
    body = {"name": "Doug", "cp": DOUG, "external_id": "doug"}
    replies = together(pair, Table(pair[0]).gm.token, lambda gm, _: gm.post("/v1/characters", body, None))
    assert Counter(reply.status for reply in replies) == {201: 1, 409: 31}


def test_deleting_a_campaign_in_play_ends_it_cleanly(pair):
    table = Table(pair[0])
    climb = table.climb()

    def send(gm, number):
        if number == 9:
            return gm.delete(f"/v1/campaigns/current?confirm={table.id}")
        return climb.act("turns", by=gm, max_steps=0, expect=None)

    # A turn that was waiting in the climb's queue finds the climb gone.
    assert {reply.status for reply in together(pair, table.gm.token, send)} <= {201, 204, 401, 404}
    pair[1].using(table.gm.token).get(climb.path, 401)


def test_one_of_many_writers_with_the_same_etag_wins(pair):
    table = Table(pair[0])
    path = f"/v1/characters/{table.character()}"
    tag = {"If-Match": table.gm.get(path).headers["ETag"]}
    replies = together(pair, table.gm.token, lambda gm, n: gm.patch(path, {"name": str(n)}, None, headers=tag))
    assert Counter(reply.status for reply in replies) == {200: 1, 412: AT_ONCE - 1}


def test_the_feed_skips_and_repeats_nothing_while_writers_race(pair):
    table, feed = Table(pair[0]), "/v1/campaigns/current/events"
    climbs = [table.climb(obstacle={**WALL, "height_ft": 10_000}, safety_line=True) for _ in range(4)]
    cursor, heard, each = table.player.get(feed)["cursor"], [], 8

    def write(gm, number):
        for _ in range(each):
            climbs[number % 4].act("turns", by=gm, dice={"climb": 10})

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(together, pair, table.gm.token, write, 8)
        while len(heard) < 8 * each:
            news = pair[len(heard) % 2].using(table.player.token).get(f"{feed}?cursor={cursor}&wait=30&limit=5")
            assert news["items"]
            heard, cursor = heard + news["items"], news["cursor"]
        writing.result()
    assert table.player.get(f"{feed}?cursor={cursor}")["items"] == []
    for climb in climbs:
        assert [event["version"] for event in heard if event["climb_id"] == climb.id] == list(range(1, 2 * each + 1))
