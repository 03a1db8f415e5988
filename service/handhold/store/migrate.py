"""Bringing a database up to this release."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import OperationalError

from handhold.play.records import now
from handhold.store.database import PATIENCE_SECONDS, Database, Unusable

_PACKAGE = Path(__file__).parent.parent
# Inside the package in a wheel, and at the top of a checkout.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent.parent / "migrations"


def migrate(database: Database, migrations: Path = MIGRATIONS) -> Path | None:
    """Upgrade in one transaction, and return the copy that was first made of a SQLite file, if one was needed."""
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    copy = None
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
    # Servers that start together queue here, and all but the first find nothing to do.
    with database.migrating() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is not None and revision not in {script.revision for script in scripts.walk_revisions()}:
            raise Unusable(f"{database} is from a later release of Handhold (schema {revision}). Upgrade Handhold.")
        if revision != scripts.get_current_head():
            if database.file and inspect(connection).get_table_names():
                copy = _copy(database.file, revision)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    if database.file:
        _use_wal(database)
    return copy


def _copy(file: Path, revision: str | None) -> Path:
    copy = file.with_name(f"{file.name}.schema-{revision or 'none'}.{now():%Y%m%d-%H%M%S}.bak")
    # Copying the file itself would miss whatever is still in its write-ahead log.
    try:
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error:
        # Half a copy would pass for a backup.
        copy.unlink(missing_ok=True)
        raise
    return copy


def _use_wal(database: Database) -> None:
    """The mode stays with the file. Changing it ignores the busy timeout, so wait out another server by hand."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
        except OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
