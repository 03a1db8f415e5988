import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import inspect, text

from handhold.store.database import Database, Unusable
from handhold.store.migrate import MIGRATIONS, migrate
from tests.release.test_kept import RELEASES
from tests.support.server import ROOT, environment
from tests.support.table import Table

LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"

def upgrade():
    op.create_table("ledges", sa.Column("id", sa.Integer))
    {ending}
"""


@pytest.fixture
def database(new_api, new_url, kind):
    """At this release's schema, with a climb in it."""
    database = Database(url := new_url(kind))
    Table(new_api(url=url)).climb()
    yield database
    database.engine.dispose()


def later_release(folder, ending="pass"):
    shutil.copytree(MIGRATIONS, folder)
    head = max(file.name.partition("_")[0] for file in (folder / "versions").glob("*.py"))
    (folder / "versions" / "later.py").write_text(LATER.format(head=head, ending=ending))
    return folder


def test_alembic_finds_no_change_missing_from_the_migrations(database):
    settings = environment(database_url=database.url.render_as_string(hide_password=False))
    checked = subprocess.run(
        [sys.executable, "-m", "alembic", "check"], cwd=ROOT, env=settings, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("kind", ["sqlite"], indirect=True)
def test_a_sqlite_file_is_durable_and_is_copied_only_before_a_migration(database, tmp_path):
    assert migrate(database) is None
    with database.engine.connect() as connection:
        assert [
            connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")
        ] == ["wal", 2, 1]
    with closing(sqlite3.connect(migrate(database, later_release(tmp_path / "later")))) as copy:
        assert copy.execute("SELECT count(*) FROM climbs").fetchone() == (1,)
        assert not copy.execute("SELECT * FROM sqlite_master WHERE name = 'ledges'").fetchall()


def test_a_database_from_a_later_release_is_refused(database, tmp_path):
    migrate(database, later_release(tmp_path / "later"))
    with pytest.raises(Unusable, match="later release"):
        migrate(database)


def test_a_failed_migration_changes_nothing(database, tmp_path):
    with pytest.raises(ZeroDivisionError):
        migrate(database, later_release(tmp_path / "later", "1 / 0"))
    assert "ledges" not in inspect(database.engine).get_table_names()
    assert migrate(database) is None


REBUILD = """
    for name in sa.inspect(op.get_bind()).get_table_names():
        with op.batch_alter_table(name, recreate="always"):
            pass
"""


def first_release(new_url):
    database = Database(new_url("sqlite"))
    with closing(sqlite3.connect(database.file)) as connection:
        connection.executescript((RELEASES[0] / "sqlite.sql").read_text("utf-8"))
    return database


def every_row(database, columns=None):
    """By table, with the names of its columns. `columns` is an earlier answer, whose columns are the ones to read."""
    with closing(sqlite3.connect(database.file)) as connection:
        tables = columns or {name: (["*"], None) for name in inspect(database.engine).get_table_names()}
        found = {name: connection.execute(f"SELECT {', '.join(own)} FROM {name}") for name, (own, _) in tables.items()}
        return {
            name: ([f'"{column[0]}"' for column in rows.description], sorted(rows, key=repr))
            for name, rows in found.items()
            if name != "alembic_version"
        }


def test_rebuilding_every_table_keeps_every_row(new_url, tmp_path):
    migrate(database := first_release(new_url))
    before = every_row(database)
    assert all(rows for _, rows in before.values())
    migrate(database, later_release(tmp_path / "later", REBUILD))
    assert every_row(database, before) == before
    with database.engine.connect() as connection:
        assert connection.scalar(text("PRAGMA foreign_keys")) == 1


def test_a_migration_that_strands_rows_is_rolled_back(new_url, tmp_path):
    database = first_release(new_url)
    before = every_row(database)
    with pytest.raises(Unusable, match="rows in events that refer to missing climbs"):
        migrate(database, later_release(tmp_path / "later", 'op.execute("DELETE FROM climbs")'))
    assert every_row(database) == before
