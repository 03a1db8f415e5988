"""A disk that is full, failing or read-only, and a database that is damaged."""

import errno
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from sqlalchemy import event

from handhold import limits
from handhold.store import database as databases
from handhold.store import exports
from tests.support.client import Client
from tests.support.server import HANDHOLD, environment, handhold, one_line
from tests.support.table import GOOD, Table

EXPORT = "/v1/campaigns/current/export"


def database_of(api):
    return api.target.extensions["handhold"].database


def is_refused(reply, code, cause):
    return (reply.status, reply["code"], reply.headers["Retry-After"]) == (503, code, "2") and cause in reply["detail"]


def with_pragma(database, setting):
    """Every connection has this setting until the returned function is called."""

    def apply(connection, _record):
        connection.execute(f"PRAGMA {setting}")

    def undo():
        event.remove(database.engine, "connect", apply)
        database.engine.dispose()

    event.listen(database.engine, "connect", apply)
    database.engine.dispose()
    return undo


def test_a_full_sqlite_is_named_and_loses_nothing(new_api):
    api = new_api()
    climb = Table(api).climb()
    # SQLite then refuses to grow the file, with the error that it gives for a full disk.
    make_room = with_pragma(database_of(api), "max_page_count = 1")
    replies = [climb.act("turns", dice=GOOD, max_steps=0, expect=(201, 503)) for _ in range(12)]
    assert is_refused(replies[-1], "disk_full", "disk is full")
    assert is_refused(api.get("/healthz", 503), "disk_full", "disk is full")
    assert len(climb.events()) == sum(reply.status == 201 for reply in replies)
    make_room()
    climb.act("turns", dice=GOOD)
    api.get("/healthz")


def test_the_health_check_sees_a_full_disk_before_any_request_does(new_api, monkeypatch):
    api = new_api()
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: SimpleNamespace(free=4096))
    assert is_refused(api.get("/healthz", 503), "disk_full", "disk is full")
    monkeypatch.undo()
    api.get("/healthz")


def test_a_disk_that_fails_every_write_is_named(launch, new_url):
    server = launch(new_url("sqlite")).wait()
    api, [process] = Client(server.url), server.workers
    climb = Table(api).climb()
    # Now the kernel refuses this process every write to a file, its log too.
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    for reply in (climb.act("turns", expect=503), api.get("/healthz", 503), climb.table.gm.get(EXPORT, 503)):
        assert is_refused(reply, "disk_failing", "disk failed")
    assert climb.read()["version"] == 0
    process.rlimit(resource.RLIMIT_FSIZE, usual)
    assert climb.act("turns", dice=GOOD)["climb"]["version"] == 1
    api.get("/healthz")


def test_a_full_temporary_folder_is_named_by_exports_and_uploads(new_api, monkeypatch):
    api = new_api()
    table = Table(api)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_options: Path("/dev/full").open("w+b"))  # noqa: SIM115
    large = b" " * limits.MB
    for reply in (table.gm.get(EXPORT, 503), api.post("/v1/campaigns/imports", large, 503), api.get("/healthz", 503)):
        assert is_refused(reply, "disk_full", "disk is full")
    monkeypatch.undo()
    assert table.gm.get(EXPORT)["campaign"]["id"] == table.id


def test_an_error_that_is_no_fault_of_the_disk_is_still_a_500(new_api, monkeypatch):
    def broken(*_arguments):
        raise OSError(errno.EBADF, "a bug")

    api = Client(new_api().target, checked=False)
    monkeypatch.setattr(exports, "export", broken)
    assert Table(api).gm.get(EXPORT, 500)["code"] == "internal_error"
    api.get("/healthz")


@pytest.mark.parametrize("spoiled", ["page", "value"])
def test_a_damaged_sqlite_is_named(new_api, spoiled, monkeypatch):
    api = new_api()
    climb, database = Table(api).climb(), database_of(api)
    climb.act("turns", dice=GOOD)
    database.engine.dispose()
    with closing(sqlite3.connect(database.file)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'")
        [(size,)] = connection.execute("PRAGMA page_size")
    content = bytearray(database.file.read_bytes())
    start = (page - 1) * size if spoiled == "page" else content.index(b'"summary"')
    content[start : start + 9] = b"\x07" * 9
    database.file.write_bytes(content)

    for reply in (climb.table.gm.get(f"{climb.path}/events", 503), climb.table.gm.get(EXPORT, 503)):
        assert is_refused(reply, "database_damaged", "restore a backup")
    climb.table.character("Ann")
    assert is_refused(api.get("/healthz", 503), "database_damaged", "restore a backup")
    monkeypatch.setattr(databases, "FAULT_MEMORY_SECONDS", 0)
    climb.table.gm.get(EXPORT, 503)
    api.get("/healthz")


def make_read_only(url):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")


def test_a_database_that_turns_read_only_is_named_and_can_be_exported(new_api, new_url, kind):
    api = new_api(url=(url := new_url(kind)))
    climb = Table(api).climb()
    if kind == "sqlite":
        with_pragma(database_of(api), "query_only = ON")
    else:
        make_read_only(url)
        database_of(api).engine.dispose()
    for reply in (api.get("/healthz", 503), climb.act("turns", expect=503)):
        assert is_refused(reply, "read_only", "read-only")
    assert len(climb.table.gm.get(EXPORT)["climbs"]) == 1


@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("campaigns", "create", "x")])
def test_a_read_only_database_gets_one_line_at_the_command(new_api, new_url, kind, command):
    database = database_of(new_api(url=(url := new_url(kind))))
    database.engine.dispose()
    if kind == "sqlite":
        # This byte of the header makes the file read-only even to root, whom permissions do not bind.
        with database.file.open("r+b") as file:
            file.seek(18)
            file.write(b"\x03")
    else:
        make_read_only(url)
    line = one_line(handhold(*command, database_url=url))
    assert ("readonly database" if kind == "sqlite" else "read-only transaction") in line


def test_a_disk_too_full_to_migrate_on_gets_one_line(new_url):
    finished = subprocess.run(
        [*HANDHOLD, "migrate"],
        env=environment(database_url=new_url("sqlite")),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "disk I/O error" in one_line(finished)


@pytest.mark.parametrize(
    ("condition", "code"),
    [("disk_full", "disk_full"), ("io_error", "disk_failing"), ("data_corrupted", "database_damaged")],
)
def test_postgresqls_own_disk_errors_are_named(new_api, new_url, condition, code):
    api = new_api(url=(url := new_url("postgresql")))
    climb = Table(api).climb()
    with psycopg.connect(url) as connection:
        connection.execute(
            f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE {condition}; END';"
            "CREATE TRIGGER fail BEFORE INSERT ON events EXECUTE FUNCTION fail()"
        )
    assert climb.act("turns", expect=503)["code"] == api.get("/healthz", 503)["code"] == code
    assert climb.read()["version"] == 0
