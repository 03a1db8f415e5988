"""The `handhold` command."""

import gc
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_args

# Before NumPy loads: the odds' matrices are small, and BLAS's spinning threads would take the cores that turns need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click
from sqlalchemy import Connection

from handhold import __version__, limits
from handhold.api.campaigns.campaigns import with_first_tokens
from handhold.api.spec.document import openapi_text
from handhold.play.caller import Role
from handhold.play.documents import show
from handhold.rules.refusals import Refusal
from handhold.schemas.campaigns.campaigns import NewCampaignSchema, NewTokenSchema
from handhold.schemas.plumbing.base import load
from handhold.server import processes
from handhold.settings import BadSetting, Settings
from handhold.store import campaigns, claims, faults, health, repeats, tokens
from handhold.store.database import Database, Unusable
from handhold.store.migrate import migrate
from handhold.text.words import plain


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BadSetting, Unusable, Refusal) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(__version__)
def main() -> None:
    """Climbing rules for Cairn and GURPS, as a service. Settings are HANDHOLD_* environment variables."""
    # What has been imported lives for good, and the collector would take longer over it than most commands do.
    gc.freeze()


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to serve other machines.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64), help="Processes, on Linux.")
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve."""
    settings = Settings.from_environment()
    if workers > 1 and sys.platform != "linux":
        raise click.ClickException("Only Linux shares a port among --workers. Start one process on each port instead.")
    try:
        reserved = processes.reserve(host, port)
    except OSError as error:
        why = str(error.strerror).partition(" (while")[0]
        raise click.ClickException(
            f"Cannot listen on {host} port {port}: {why}. Try another --port or --host."
        ) from None
    with reserved, _migrated(settings) as database:
        address = reserved.getsockname()[:2]
        health.check(database)
        with database.writing_alone() as connection:
            repeats.prune(connection)
        claims.clear_after_a_crash(database)
    url = f"http://{f'[{host}]' if ':' in host else host}:{address[1]}"
    greeting = f"Handhold {__version__} is serving at {url} (the API is described at /docs)\nDatabase: {database}"
    processes.serve(settings, address, workers, lambda: click.echo(greeting))


@main.command()
def discord() -> None:
    """Run the Discord bot.

    It needs HANDHOLD_DISCORD_TOKEN, the service's address in HANDHOLD_URL, and a GM's token in HANDHOLD_TOKEN.
    """
    _run_bot("discord")


@main.command()
def mcp() -> None:
    """Give an AI assistant tools for running climbs, by the Model Context Protocol over stdio.

    It needs the service's address in HANDHOLD_URL, and a GM's or a players' token in HANDHOLD_TOKEN.
    """
    _run_bot("mcp")


def _run_bot(name: str) -> None:
    if find_spec(name) is None or find_spec("aiohttp") is None:
        raise click.ClickException(f"This command needs Handhold's '{name}' extra: pip install '.[{name}]'")
    import_module(f"handhold.bots.{name}.startup").main()


@main.command("migrate")
def migrate_command() -> None:
    """Bring the database up to this release."""
    with _migrated(Settings.from_environment()) as database:
        click.echo(f"{database} is up to date.")


@main.command()
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="A file to write instead.")
def openapi(output: Path | None) -> None:
    """Print the OpenAPI document."""
    with click.open_file(str(output or "-"), "wb") as file:
        file.write(openapi_text().encode())


@main.group("campaigns")
def campaign_commands() -> None:
    """Look after campaigns, with no token."""


@campaign_commands.command()
@click.argument("name")
def create(name: str) -> None:
    """Make a campaign, and print its tokens as JSON."""
    record = load(NewCampaignSchema(), {"name": name})
    with _writing() as connection:
        campaigns.add(connection, record, Settings.from_environment().max_campaigns)
        opened = with_first_tokens(connection, record)
    click.echo(json.dumps(opened, indent=2))


@campaign_commands.command("list")
def list_campaigns() -> None:
    """Print each campaign's id, date and name."""
    with _writing() as connection:
        found = campaigns.oldest_first(connection)
    for campaign in found:
        click.echo(f"{campaign.id}  {campaign.created_at.date()}  {plain(campaign.name)}")


@campaign_commands.command()
@click.argument("campaign_id")
@click.confirmation_option(prompt="Delete this campaign and all that is in it, for good?")
def delete(campaign_id: str) -> None:
    """Delete a campaign and all that is in it."""
    with _migrated(Settings.from_environment()) as database:
        with database.writing() as connection:
            removed = campaigns.remove(connection, campaign_id)
        claims.clear_away(database, *removed)
    click.echo(f"Deleted {campaign_id}.")


@campaign_commands.command("new-token")
@click.argument("campaign_id")
@click.option("--role", type=click.Choice(get_args(Role), case_sensitive=False), default="gm", show_default=True)
@click.option("--name", help="Who or what will hold it.")
def new_token(campaign_id: str, role: str, name: str | None) -> None:
    """Add a token to a campaign, as when the GM has lost theirs, and print it as JSON."""
    token = load(NewTokenSchema(), {"role": role, "name": name})
    with _writing() as connection:
        # A GM who is locked out cannot revoke a token to make room, so the host may go past the limit.
        secret = tokens.issue(connection, campaigns.find(connection, campaign_id).id, token, most=2 * limits.TOKENS)
    click.echo(json.dumps(show(token) | {"token": secret}, indent=2))


@contextmanager
def _migrated(settings: Settings) -> Iterator[Database]:
    """Whatever goes wrong with the database inside this block is told in one line."""
    database = Database(settings.database_url)
    try:
        if copy := migrate(database):
            click.echo(f"The database was copied to {copy} before migrating.", err=True)
        yield database
    except faults.ERRORS as error:
        raise Unusable(f"Cannot use the database, {database}: {faults.first_line(error)}") from None
    finally:
        database.engine.dispose()


@contextmanager
def _writing() -> Iterator[Connection]:
    with _migrated(Settings.from_environment()) as database, database.writing_alone() as connection:
        yield connection
