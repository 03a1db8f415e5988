"""A database that neither answers nor goes away."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext

import psycopg
import pytest
from sqlalchemy.exc import OperationalError

from handhold.store import database
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.server import until
from tests.support.table import DOUG, WALL, Table

TURNS = 40
HOLDS_ON = {"hold": 3, "obstacle_hold": 18}


def timed(send, *arguments):
    began = time.monotonic()
    return send(*arguments), time.monotonic() - began


def rides_out(server, hang):
    """The seconds here are the manual's promises."""
    api = Client(server.url, checked=False)
    climb = Table(api).climb(obstacle={**WALL, "height_ft": 100_000})

    def turn(key):
        return climb.act("turns", dice=HOLDS_ON, headers={"Idempotency-Key": str(key)}, expect=None)

    with ThreadPoolExecutor(TURNS + 1) as pool:
        # These leave open connections in the service's pool.
        assert {reply.status for reply in pool.map(turn, "abcdef")} == {201}
        with hang(climb):
            stored = [pool.submit(timed, turn, key) for key in range(TURNS)]
            health = pool.submit(api.get, "/healthz", None)
            while not all(each.done() for each in stored):
                # Presets are served from a thread, like the stored turns that are stuck.
                assert timed(api.get, "/v1/cp/presets")[1] < 1
                assert timed(api.post, "/v1/cp/turns", {"climber": DOUG, "obstacle": WALL})[1] < 1
                time.sleep(0.2)
            health = health.result()
    for reply, seconds in (each.result() for each in stored):
        assert (reply.status, reply["code"], reply.headers["Retry-After"]) == (503, "database_away", "2")
        assert seconds < 10
    assert [turn(key).status for key in range(TURNS)] == [201] * TURNS
    assert climb.read()["version"] == 6 + TURNS
    api.get("/healthz")
    return health


@pytest.fixture(scope="module")
def own_postgres(postgres):
    with Postgres() as own:
        yield own


def test_sqlite_locked_by_another_process(launch, tmp_path):
    @contextmanager
    def locked(climb):
        with closing(sqlite3.connect(tmp_path / "handhold.sqlite3")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert climb.read()["version"] == 6
            yield

    assert rides_out(launch(f"sqlite:///{tmp_path}/handhold.sqlite3").wait(), locked).status == 503


def test_postgresql_paused(launch, own_postgres):
    server = launch(own_postgres.new_database()).wait()
    assert rides_out(server, lambda _climb: own_postgres.paused()).status == 503


def test_postgresql_paused_behind_pgbouncer(launch, own_postgres):
    with own_postgres.behind_pgbouncer(own_postgres.new_database()) as url:
        assert rides_out(launch(url).wait(), lambda _climb: own_postgres.paused()).status == 503


def test_a_campaign_locked_by_another_process(launch, postgres):
    url = postgres.new_database()

    @contextmanager
    def locked(_climb):
        with psycopg.connect(url) as other:
            other.execute("SELECT * FROM campaigns FOR UPDATE")
            yield

    rides_out(launch(url).wait(), locked)


@pytest.mark.parametrize("is_pooled", [False, True], ids=["direct", "pgbouncer"])
@pytest.mark.parametrize("use", ["writing", "reading"])
def test_a_statement_that_gives_up_on_a_lock_leaves_no_backend_waiting(postgres, monkeypatch, is_pooled, use):
    monkeypatch.setattr(database, "SERVING_PATIENCE_SECONDS", 0.5)
    url, waiting = postgres.new_database(), "SELECT * FROM pg_locks WHERE objid = 404 AND NOT granted"
    with postgres.behind_pgbouncer(url) if is_pooled else nullcontext(url) as served, psycopg.connect(url) as other:
        other.execute("SELECT pg_advisory_lock(404)")
        serving = database.Database(served, is_serving=True)

        def give_up(place):
            # More come than PgBouncer has connections for, so some reach the lock only as their time runs out.
            time.sleep(place / 20)
            with pytest.raises(OperationalError), getattr(serving, use)() as connection:
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(404)")

        with ThreadPoolExecutor(16) as pool:
            list(pool.map(give_up, range(16)))
        until(lambda: not other.execute(waiting).fetchall(), 5)
        serving.engine.dispose()


def test_many_quick_statements_are_not_taken_for_one_that_hangs(postgres, monkeypatch):
    monkeypatch.setattr(database, "SERVING_PATIENCE_SECONDS", 0.5)
    serving = database.Database(postgres.new_database(), is_serving=True)
    with serving.writing() as connection:
        for _ in range(15):
            connection.exec_driver_sql("SELECT pg_sleep(0.1)")
    with pytest.raises(OperationalError), serving.writing() as connection:
        connection.exec_driver_sql("SELECT pg_sleep(10)")
    serving.engine.dispose()
