"""The service as its host would measure it. Run `python -m tests.bench.service [PART ...]`.

Each ratio is the median over several rounds, and in each round it is taken between runs made one after the other.
"""

import argparse
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.bench import workloads, wrk
from tests.bench.choices import choices
from tests.bench.clicks import clicks
from tests.bench.large import large
from tests.bench.odds import odds
from tests.bench.stage import KINDS, RELEASE, ROUNDS, Stage, compare, load, megabytes, release, report
from tests.bench.waiting import waiting
from tests.support.client import Client
from tests.support.server import peak_megabytes

MEMORY_REQUESTS = 20_000


def stateless(stage):
    ours, theirs = stage.start(stage.new_url()), stage.start(stage.new_url(), release())
    compare(f"Stateless CP turn, against {RELEASE}", (ours, workloads.CP_TURN), (theirs, workloads.CP_TURN))


def stored(stage):
    for kind in KINDS:
        servers = stage.start(stage.new_url(kind)), stage.start(stage.new_url(kind), release())
        played = {server: workloads.new_climbs(server.url, campaigns=10, each=2) for server in servers}
        for name, calls, rounds in (
            ("Poll answered 304", workloads.polls, 3),
            ("Stored turn", workloads.turns, ROUNDS),
        ):
            sides = [(server, calls(climbs)) for server, climbs in played.items()]
            compare(f"{name}, against {RELEASE}, {kind}", *sides, rounds)


def memory(stage):
    server = stage.start(stage.new_url())
    report("Memory of all the processes, idle", f"{megabytes(server):.0f} MB")
    played = workloads.new_climbs(server.url, campaigns=10, each=2)
    pairs = zip(workloads.turns(played[:10]), workloads.polls(played[10:]), strict=True)
    calls = [call for turn, poll in pairs for call in (turn, *[poll, *workloads.CP_TURN, *workloads.TGS_CHECK] * 3)]
    done, readings = 0, []
    while done < MEMORY_REQUESTS:
        done += load(server, calls, 5).requests
        readings.append((done, megabytes(server)))
    for done, size in (readings[0], readings[len(readings) // 2], readings[-1]):
        report(f"Memory of all the processes, after {done:,} mixed requests", f"{size:.0f} MB")


def neighbours(stage):
    server = stage.start(stage.new_url())
    [climb], seconds = workloads.new_climbs(server.url, campaigns=1, each=1), []
    with ThreadPoolExecutor(8) as pool:
        sent = [
            pool.submit(Client(server.url, checked=False).post, "/v1/sheets", body, (400, 422, 429))
            for body in workloads.heavy_sheets() * 4
        ]
        while not all(each.done() for each in sent):
            began = time.perf_counter()
            climb.act("turns", **workloads.NEVER_FALLS)
            seconds.append(time.perf_counter() - began)
    for each in sent:
        each.result()
    figures = f"{1000 * max(seconds):.0f} ms, with a peak of {peak_megabytes(server):.0f} MB"
    report("The slowest turn beside 10 MB sheets of small objects, 8 at once", figures)


PARTS = {part.__name__: part for part in (clicks, stateless, stored, choices, odds, large, memory, neighbours, waiting)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default, all")
    names = parser.parse_args().parts or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"{unknown[0]} is not one of {', '.join(PARTS)}")
    os.sched_setaffinity(0, wrk.OTHER_CORES)
    for name in names:
        with ExitStack() as stack:
            PARTS[name](Stage(stack))


if __name__ == "__main__":
    main()
