"""The service as its host would measure it. Run `python -m tests.bench.service [SECTION ...]`.

Each ratio is the median over several rounds, and in each round it is taken between runs made one after the other.
"""

import itertools
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.bench import workloads, wrk
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.server import HANDHOLD, Server

ROUNDS, SECONDS = 5, 2
# On, so that its cost is counted, but too high to be reached.
RATE_LIMIT = "10000000/minute"
MEMORY_REQUESTS = 100_000


class Bench:
    def __init__(self, stack):
        self.stack, self.numbers = stack, itertools.count()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.postgres = stack.enter_context(Postgres(durable=True))
        self.baseline = self.start("", (sys.executable, Path(__file__).with_name("baseline.py")))

    def new_url(self, kind):
        return (
            f"sqlite:///{self.folder}/{next(self.numbers)}.sqlite3"
            if kind == "SQLite"
            else self.postgres.new_database()
        )

    def start(self, url, command=(*HANDHOLD, "serve"), cores=wrk.SERVER_CORES, rate_limit=RATE_LIMIT):
        command = ("taskset", "-c", ",".join(map(str, cores)), *command)
        server = Server(self.folder / f"{next(self.numbers)}.log", url, command=command, rate_limit=rate_limit)
        self.stack.callback(server.kill)
        return server.wait()

    def against_baseline(self, name, server, calls):
        compare(name, lambda: rate(server, calls), lambda: rate(self.baseline, workloads.BASELINE))


def rate(server, calls, connections=16):
    run = wrk.run(server.url, calls, SECONDS, connections)
    assert run.errors == 0, f"{run.errors} errors:\n{server.output[-2000:]}"
    return run.per_second


def compare(name, measure, reference):
    pairs = [(measure(), reference()) for _ in range(ROUNDS)]
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    spread = f"{ratios[0]:.3f} to {ratios[-1]:.3f}"
    print(f"{name:<58} {statistics.median(ratios):.3f}  ({spread}; {ours:,.0f}/s against {theirs:,.0f}/s)", flush=True)


def stateless(bench):
    for setting, rate_limit in (("on", RATE_LIMIT), ("off", "off")):
        server = bench.start(bench.new_url("SQLite"), rate_limit=rate_limit)
        bench.against_baseline(f"CP turn / baseline, rate limit {setting}", server, workloads.CP_TURN)
        bench.against_baseline(f"TGS check / baseline, rate limit {setting}", server, workloads.TGS_CHECK)


def stored(bench):
    for kind in ("SQLite", "PostgreSQL"):
        server = bench.start(bench.new_url(kind))
        played = workloads.new_climbs(server.url, campaigns=10, each=20)
        bench.against_baseline(f"304 poll / baseline, {kind}", server, workloads.polls(played))
        bench.against_baseline(f"stored turn / baseline, {kind}", server, workloads.turns(played))


def long_log(bench):
    for kind in ("SQLite", "PostgreSQL"):
        _long_log(bench, kind)


def _long_log(bench, kind):
    url = bench.new_url(kind)
    old, new = bench.start(url), bench.start(bench.new_url(kind))
    long_climbs = workloads.new_climbs(old.url, campaigns=20, each=1)
    workloads.lengthen(url, long_climbs, 5_000)
    compare(
        f"5,000 events of 100,000 / fresh, {kind}",
        lambda: rate(old, workloads.turns([long_climbs.pop()])),
        lambda: rate(new, workloads.turns(workloads.new_climbs(new.url, campaigns=1, each=1))),
    )


def processes(bench):
    url = bench.new_url("PostgreSQL")
    servers = [bench.start(url, cores=[core]) for core in (wrk.CORES[0], wrk.CORES[-1])]
    calls = workloads.turns(workloads.new_climbs(servers[0].url, campaigns=10, each=20))

    def both():
        with ThreadPoolExecutor() as pool:
            return sum(pool.map(rate, servers, (calls[::2], calls[1::2]), (8, 8)))

    compare("two processes / one, stored turns on PostgreSQL", both, lambda: rate(servers[0], calls))


def latency(bench):
    for kind in ("SQLite", "PostgreSQL"):
        server = bench.start(bench.new_url(kind))
        turns = workloads.turns(workloads.new_climbs(server.url, campaigns=10, each=20))
        work = {f"stored turn, {kind}": turns} | ({"CP turn": workloads.CP_TURN} if kind == "SQLite" else {})
        for name, calls in work.items():
            run = wrk.run(server.url, calls, 10, connections=50)
            print(f"p99 with 50 clients, {name:<37} {run.p99_ms:.0f} ms, {run.errors} errors in {run.requests:,}")


def memory(bench):
    server = bench.start(bench.new_url("SQLite"))
    played = workloads.new_climbs(server.url, campaigns=10, each=4)
    mixes = zip(workloads.turns(played[:20]), workloads.polls(played[20:]), strict=True)
    calls = [call for mix in mixes for call in (*mix, *workloads.CP_TURN, *workloads.TGS_CHECK)]
    done, readings, deadline = 0, [], time.monotonic() + 400
    while done < MEMORY_REQUESTS and time.monotonic() < deadline:
        run = wrk.run(server.url, calls, 20)
        assert run.errors == 0
        done += run.requests
        readings.append(f"{psutil.Process(server.process.pid).memory_info().rss / 2**20:.0f} MB at {done:,}")
    print("resident memory over mixed requests:", ", ".join(readings))


def start_up(bench):
    seconds = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        server = bench.start(bench.new_url("SQLite"))
        Client(server.url, checked=False).post("/v1/cp/turns", workloads.TURN)
        seconds.append(time.perf_counter() - began)
        server.kill()
    print(f"start to first answer, on a new SQLite file: {statistics.median(seconds):.2f} s")


SECTIONS = {each.__name__: each for each in (stateless, stored, long_log, processes, latency, memory, start_up)}


def main():
    os.sched_setaffinity(0, wrk.OTHER_CORES)
    for name in sys.argv[1:] or SECTIONS:
        with ExitStack() as stack:
            SECTIONS[name](Bench(stack))


if __name__ == "__main__":
    main()
