"""Restarts, crashes and a database that goes away."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.table import DOUG, GOOD, WALL, Table


def test_a_climb_and_its_keys_outlast_a_restart(launch, new_url, kind):
    url, key = new_url(kind), {"Idempotency-Key": "first"}
    server = launch(url).wait()
    climb = Table(Client(server.url)).climb()
    first = climb.act("turns", dice=GOOD, headers=key)
    assert server.stop() == 0
    launch(url, port=server.port).wait()
    assert climb.act("turns", dice=GOOD, headers=key).content == first.content
    climb.act("turns", dice=GOOD, expected_version=1)
    assert climb.act("turns", dice=GOOD)["result"]["outcome"] == "finished"


def test_kill_9_loses_no_acknowledged_turn_and_leaves_no_half_written_one(launch, new_url, kind):
    url = new_url(kind)
    server = launch(url).wait()
    climb = Table(Client(server.url, checked=False)).climb(obstacle={**WALL, "height_ft": 100_000})
    keys, acknowledged, cut_off = itertools.count(), {}, []

    def turn(key):
        return climb.act("turns", dice={"hold": 3, "obstacle_hold": 18}, headers={"Idempotency-Key": str(key)})

    def stream(enough, goal):
        for key in itertools.islice(keys, 2000):
            try:
                reply = turn(key)
            except requests.RequestException:
                return cut_off.append(key)
            acknowledged[reply["climb"]["version"]] = reply["result"]
            if len(acknowledged) >= goal:
                enough.set()
        return None

    for goal in (25, 60, 90):
        enough = threading.Event()
        with ThreadPoolExecutor(6) as pool:
            streams = [pool.submit(stream, enough, goal) for _ in range(6)]
            enough.wait(60)
            server.kill()
        assert [each.result() for each in streams] == [None] * 6
        server = launch(url, port=server.port).wait()
        events, doug = {event["version"]: event["result"] for event in climb.events()}, climb.climber()
        assert acknowledged.items() <= events.items()
        assert list(events) == list(range(1, doug["rounds"] + 1))
        assert (doug["version"], doug["state"]) == (len(events), events[len(events)]["state"])

    # Whether or not a cut-off turn was written, its key plays it exactly once.
    for key in cut_off:
        turn(key)
    assert len(cut_off) == 18
    assert climb.read()["version"] == len(acknowledged) + len(cut_off)


@pytest.mark.usefixtures("postgres")
def test_the_service_rides_out_a_postgresql_restart(launch):
    with Postgres() as own:
        api = Client(launch(own.new_database()).wait().url)
        climb = Table(api).climb()
        climb.act("turns", dice=GOOD)
        own.stop("immediate")
        for refused in (
            climb.act("turns", expect=503),
            api.get("/healthz", 503),
            api.post("/v1/campaigns", {"name": "x"}, 503),
        ):
            assert (refused["code"], refused.headers["Retry-After"]) == ("database_away", "2")
        assert api.post("/v1/cp/turns", {"climber": DOUG, "obstacle": WALL, "dice": GOOD})["moved_ft"] == 4
        own.start()
        assert climb.act("turns", dice=GOOD)["climb"]["version"] == 2

        # A restart that no request saw costs no request.
        own.stop()
        own.start()
        assert climb.act("turns", dice=GOOD)["climb"]["status"] == "ended"
