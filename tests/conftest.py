import gc
import itertools
import os
import subprocess

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")
pytest_plugins = ["tests.support.quick"]
# Before NumPy loads, as the command does: BLAS's spinning threads would take the other workers' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# By default, Python spends much of the run searching the libraries' long-lived objects for garbage.
gc.set_threshold(50_000)

from handhold.app import create_app  # noqa: E402
from handhold.settings import Settings  # noqa: E402
from handhold.store.database import Database  # noqa: E402
from handhold.store.migrate import migrate  # noqa: E402
from tests.support.client import Client  # noqa: E402
from tests.support.needs import alone, lacking, program  # noqa: E402
from tests.support.postgres import Postgres, binaries  # noqa: E402
from tests.support.server import ROOT, Server  # noqa: E402
from tests.support.table import Table  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more worker than there are cores keeps them busy while a test waits for a server or a browser."""
    cores = yield
    return cores if config.option.quick else cores + 1


@pytest.fixture(scope="session")
def postgres():
    if binaries() is None:
        lacking("PostgreSQL")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture(scope="session")
def new_url(request, tmp_path_factory):
    """Makes an empty database of a kind."""

    def make(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path_factory.mktemp('database') / 'handhold.sqlite3'}"
        return request.getfixturevalue("postgres").new_database()

    return make


@pytest.fixture(scope="session")
def shared_database(kind, new_url):
    """Tests keep out of each other's way by having a campaign each."""
    database = Database(new_url(kind))
    database.sqlite_sync = "OFF"
    migrate(database)
    yield database
    database.engine.dispose()


@pytest.fixture(scope="session")
def api(shared_database):
    return Client(create_app(Settings(rate_limit=None, max_campaigns=100_000), shared_database))


@pytest.fixture
def table(api):
    return Table(api)


@pytest.fixture(scope="session")
def stateless():
    """Its database is in a folder that does not exist, so any use of it would fail."""
    return Client(create_app(Settings("sqlite:////no/such/folder/handhold.sqlite3", rate_limit=None)))


@pytest.fixture
def new_api(new_url):
    """Makes a service in this process, with settings and a database of its own."""
    databases = []

    def make(kind="sqlite", url=None, **given):
        databases.append(database := Database(url or new_url(kind)))
        migrate(database)
        return Client(create_app(Settings(**{"rate_limit": None, **given}), database))

    yield make
    for database in databases:
        database.engine.dispose()


@pytest.fixture
def launch(tmp_path):
    """Starts `handhold serve` on a database. Call `.wait()` on what it returns."""
    servers, numbers = [], itertools.count()

    def start(database_url, **options):
        servers.append(Server(tmp_path / f"server-{next(numbers)}.log", database_url, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="session")
def live(new_url, tmp_path_factory):
    """One real server on SQLite, for tests that need only an address."""
    server = Server(tmp_path_factory.mktemp("live") / "server.log", new_url("sqlite")).wait()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def node_tools():
    """The folder of the pinned JavaScript tools, installed on first use."""
    folder, npm = ROOT / "tests" / "js", program("npm")
    installed = folder / "node_modules" / ".package-lock.json"
    with alone():
        if not installed.exists() or installed.stat().st_mtime < (folder / "package-lock.json").stat().st_mtime:
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=folder, check=True)
    return folder
