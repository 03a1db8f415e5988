"""A request uses one connection at a time, and holds it only while it needs the database."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from sqlalchemy import event, exc

from handhold.store.database import Database
from tests.api.test_sheets import THIEF
from tests.support.server import until
from tests.support.table import GOOD, Table


@pytest.fixture
def checkouts(shared_database):
    taken = []

    def count(*_connection):
        taken.append(shared_database.engine.pool.checkedout())

    event.listen(shared_database.engine, "checkout", count)
    yield taken
    event.remove(shared_database.engine, "checkout", count)


TELL_THE_SETTING = """
CREATE FUNCTION tell() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN RAISE NOTICE USING MESSAGE = current_setting('synchronous_commit'); RETURN NULL; END $$;
CREATE CONSTRAINT TRIGGER at_commit AFTER UPDATE ON climbs INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION tell();
"""


def test_a_request_takes_few_connections_and_gives_each_back(table, shared_database, checkouts):
    """One finds the caller. A write to a climb takes one for its lease, and another to end it."""
    climb = table.climb()
    for send, count in (
        (lambda: climb.act("turns", dice=GOOD), 3),
        (climb.take, 3),
        (climb.read, 2),
        (climb.menu, 2),
        (table.character, 2),
        (lambda: climb.act("turns", reserve="none", expect=422), 1),
        (lambda: climb.act("undo", by=table.player, expect=403), 1),
        (lambda: climb.act("landings", expect=409), 3),
    ):
        checkouts.clear()
        send()
        assert (checkouts, shared_database.engine.pool.checkedout()) == ([1] * count, 0)


@pytest.mark.parametrize(
    ("path", "body"),
    [("/v1/characters", json.dumps({"name": "Ann", "cp": {"st": 9}}).encode()), ("/v1/characters/imports", THIEF)],
    ids=["json", "file"],
)
def test_no_connection_is_held_while_a_body_arrives(table, shared_database, path, body):
    held = []

    class Watched(io.BytesIO):
        def readinto(self, buffer):
            held.append(shared_database.engine.pool.checkedout())
            return super().readinto(buffer)

    table.gm.post(path, expect=201, input_stream=Watched(body))
    assert set(held) == {0}


def test_a_write_that_queues_for_sqlite_holds_no_connection(new_api):
    api = new_api()
    climb, database, returned = Table(api).climb(), api.target.extensions["handhold"].database, []
    event.listen(database.engine, "checkin", lambda *_: returned.append(1))
    with ThreadPoolExecutor(1) as pool:
        with database.writing():
            turn = pool.submit(climb.act, "turns", dice=GOOD)
            until(lambda: returned)
            assert (database.engine.pool.checkedout(), turn.done()) == (1, False)
        assert turn.result().status == 201


def test_four_processes_fit_within_postgresqls_default_connections(postgres, monkeypatch):
    monkeypatch.setattr("handhold.store.database.PATIENCE_SECONDS", 0.01)
    database = Database(postgres.new_database())
    with ExitStack() as stack, pytest.raises(exc.TimeoutError):
        [stack.enter_context(database.reading()) for _ in range(21)]
    database.engine.dispose()


def test_only_a_lease_is_written_without_waiting_for_the_disk(new_api, kind):
    api, seen = new_api(kind), []
    climb, engine = Table(api).climb(), api.target.extensions["handhold"].database.engine
    if kind == "sqlite":
        lax, strict = 1, 2

        @event.listens_for(engine, "before_cursor_execute")
        def note(_connection, cursor, statement, *_details):
            if statement.startswith("UPDATE climbs"):
                seen.append(cursor.connection.execute("PRAGMA synchronous").fetchone()[0])
    else:
        lax, strict = "off", "on"
        with engine.connect() as connection:
            connection.exec_driver_sql(TELL_THE_SETTING)
        engine.dispose()

        @event.listens_for(engine, "connect")
        def hear(driver, _record):
            driver.add_notice_handler(lambda notice: seen.append(notice.message_primary))

    climb.act("turns", dice=GOOD)
    climb.act("moves", steps=1000, expect=409)
    climb.table.gm.patch(climb.path, {"name": "The keep"})
    # A lease and its turn; a lease and its release; and a lease, an edit and the release.
    assert seen == [lax, strict, lax, lax, lax, strict, lax]
