"""The servers and databases of one part of the benchmark."""

import http.client
import io
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from functools import cache, cached_property
from pathlib import Path

from handhold.app import create_app
from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.migrate import migrate
from tests.bench import wrk
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.server import HANDHOLD, ROOT, Server

KINDS = ("SQLite", "PostgreSQL")
RELEASE, RELEASE_COMMIT = "1.2.0", "503ee74"
# On, so that its cost is counted, but too high to be reached.
RATE_LIMIT = "10000000/minute"
ROUNDS, SECONDS = 15, 1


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

    def in_this_process(self):
        """A service whose caches can be emptied."""
        migrate(database := Database(self.new_url()))
        return Client(create_app(Settings(rate_limit=None), database), checked=False)


def ask(connection, call):
    connection.request(call.method, call.path, call.body and json.dumps(call.body), call.headers)
    reply = connection.getresponse()
    document = json.loads(reply.read())
    assert reply.status < 300, document
    return document


def connect(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def megabytes(server):
    """The proportional size, since a forked worker shares pages with its parent."""
    return sum(process.memory_full_info().pss for process in server.processes) / 2**20


def load(server, calls, seconds=SECONDS):
    run = wrk.run(server.url, calls, seconds)
    assert run.errors == 0, f"{run.errors} errors:\n{server.output[-2000:]}"
    return run


def compare(name, ours, theirs, rounds=ROUNDS):
    """Each side is a server and its calls, and each round runs one after the other."""
    rates = [[load(*side).per_second for side in (ours, theirs)] for _ in range(rounds)]
    ratios = sorted(own / their for own, their in rates)
    own, their = map(statistics.median, zip(*rates, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}; {own:,.0f}/s against {their:,.0f}/s"
    report(name, f"{statistics.median(ratios):.2f} ({spread})")


def spread(milliseconds):
    return f"median {statistics.median(milliseconds):.0f} ms, worst {max(milliseconds):.0f} ms"


def report(name, figure):
    print(f"{name:<66} {figure}", flush=True)
