"""A large campaign: what its import and its deletion cost other tables, and what its long logs cost its own."""

import itertools
import json
import time
from concurrent.futures import ThreadPoolExecutor

import requests

from handhold import limits
from tests.bench import workloads, wrk
from tests.bench.stage import compare, report
from tests.support.client import Client
from tests.support.table import Climb, Table

TURNS, REAL_TURNS = 5_000, 20


def large_export(url, climbs, turns):
    """Each climb's log is a few real turns, over and over."""
    played = workloads.new_climbs(url, campaigns=1, each=climbs)
    for climb in played * REAL_TURNS:
        climb.act("turns", **workloads.NEVER_FALLS)
    file, events = played[0].table.gm.get("/v1/campaigns/current/export").json, []
    for climb in file["climbs"]:
        own = itertools.cycle([event for event in file["events"] if event["climb_id"] == climb["id"]])
        events += [next(own) | {"version": version} for version in range(1, turns + 1)]
        climb |= {"version": turns, "event_count": turns}
    return json.dumps(file | {"events": events}, separators=(",", ":")).encode()


def beside(name, climbs, work):
    """Each of `climbs` plays a turn every tenth of a second, for as long as `work` takes."""

    def slowest_turn(climb):
        seconds = []
        while not seconds or not done.done():
            began = time.perf_counter()
            climb.act("turns", **workloads.NEVER_FALLS)
            seconds.append(time.perf_counter() - began)
            time.sleep(0.1)
        return 1000 * max(seconds)

    with ThreadPoolExecutor(len(climbs) + 1) as pool:
        began, done = time.perf_counter(), pool.submit(work)
        same, other = pool.map(slowest_turn, climbs)
    figures = f"{same:.0f} ms in its process, {other:.0f} ms in another; it took {time.perf_counter() - began:.1f} s"
    report(f"The slowest turn beside {name}", figures)
    return done.result()


def large(stage, climbs=3, turns=TURNS, kind="SQLite"):
    url = stage.new_url(kind)
    server, other = stage.start(url), stage.start(url, cores=wrk.OTHER_CORES)
    neighbours = [workloads.new_climbs(each.url, campaigns=1, each=1)[0] for each in (server, other)]
    file = large_export(server.url, climbs, turns)
    size = f"{len(file) / limits.MB:.0f} MB"

    def send():
        reply = requests.post(f"{server.url}/v1/campaigns/imports?as=copy", file, timeout=600)
        assert reply.status_code == 201, reply.text
        return Table(Client(server.url, checked=False), reply.json())

    table = beside(f"an import of {size}, {kind}", neighbours, send)
    old, *_, doomed = (Climb(table, each["id"], {}) for each in table.gm.get("/v1/climbs")["items"])
    beside(f"deleting a climb of {turns:,} turns", neighbours, lambda: table.gm.delete(doomed.path))
    new = workloads.new_climbs(server.url, campaigns=1, each=20)
    name = f"Stored turn after {turns:,} others, against a new climb's"
    compare(name, (server, workloads.turns([old])), (server, workloads.turns(new)), rounds=3)
    beside("deleting that campaign", neighbours, lambda: table.gm.delete(f"/v1/campaigns/current?confirm={table.id}"))
