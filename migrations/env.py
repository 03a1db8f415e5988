"""Runs migrations on the connection that `handhold migrate` lends, or for `alembic` on HANDHOLD_DATABASE_URL."""

from alembic import context
from sqlalchemy import Connection

from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.tables import metadata


def run(connection: Connection) -> None:
    # SQLite can alter a table only by rebuilding it, which batch mode does.
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if lent := context.config.attributes.get("connection"):
    run(lent)
else:
    with Database(Settings.from_environment().database_url).writing_alone() as connection:
        run(connection)
