"""The servers and databases of one part of the benchmark."""

import io
import itertools
import statistics
import subprocess
import sys
import tempfile
import zipfile
from functools import cache, cached_property
from pathlib import Path

from tests.bench import wrk
from tests.support.postgres import Postgres
from tests.support.server import HANDHOLD, ROOT, Server

KINDS = ("SQLite", "PostgreSQL")
RELEASE, RELEASE_COMMIT = "1.1.0", "7710d84"
FASTAPI = (sys.executable, Path(__file__).with_name("on_fastapi.py"))
# On, so that its cost is counted, but too high to be reached.
RATE_LIMIT = "10000000/minute"
ROUNDS, SECONDS = 7, 1


@cache
def release():
    """The command that serves the release. It is installed once, with its own pinned dependencies."""
    folder = ROOT / ".venv" / f"release-{RELEASE}"
    # -I keeps this checkout's source out, whatever PYTHONPATH says.
    python = (folder / "bin" / "python", "-I")
    if not (folder / "bin" / "handhold").exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE_COMMIT], cwd=ROOT)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        with tempfile.TemporaryDirectory() as source:
            zipfile.ZipFile(io.BytesIO(archive)).extractall(source)
            install = ["-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", ".[postgres]"]
            subprocess.run([*python, *install], cwd=source, check=True)
    return (*python, "-m", "handhold", "serve")


class Stage:
    def __init__(self, stack):
        self.stack, self.numbers = stack, itertools.count()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    @cached_property
    def postgres(self):
        return self.stack.enter_context(Postgres(durable=True))

    def new_url(self, kind="SQLite"):
        if kind == "SQLite":
            return f"sqlite:///{self.folder}/{next(self.numbers)}.sqlite3"
        return self.postgres.new_database()

    def start(self, url, command=(*HANDHOLD, "serve"), cores=wrk.SERVER_CORES):
        command = ("taskset", "-c", ",".join(map(str, cores)), *command)
        server = Server(self.folder / f"{next(self.numbers)}.log", url, command=command, rate_limit=RATE_LIMIT)
        self.stack.callback(server.kill)
        return server.wait()


def megabytes(server):
    """The proportional size, since a forked worker shares pages with its parent."""
    return sum(process.memory_full_info().pss for process in server.processes) / 2**20


def load(server, calls, seconds=SECONDS):
    run = wrk.run(server.url, calls, seconds)
    assert run.errors == 0, f"{run.errors} errors:\n{server.output[-2000:]}"
    return run


def compare(ours, theirs, rounds=ROUNDS):
    """Each side is a server and its calls. `ours` has one or more, by name, and each round runs them all in turn."""
    rates = [[load(*side).per_second for side in (*ours.values(), theirs)] for _ in range(rounds)]
    *own_rates, their_rates = zip(*rates, strict=True)
    for name, own in zip(ours, own_rates, strict=True):
        ratios = sorted(first / second for first, second in zip(own, their_rates, strict=True))
        medians = f"{statistics.median(own):,.0f}/s against {statistics.median(their_rates):,.0f}/s"
        report(name, f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f}; {medians})")


def spread(milliseconds):
    return f"median {statistics.median(milliseconds):.0f} ms, worst {max(milliseconds):.0f} ms"


def report(name, figure):
    print(f"{name:<66} {figure}", flush=True)
