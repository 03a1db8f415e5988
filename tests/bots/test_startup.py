"""`handhold discord` and `handhold mcp`. The two calls that would reach Discord are replaced in every run."""

import sys

import discord
import pytest
from click.testing import CliRunner

from handhold.cli import main
from tests.support.client import Client
from tests.support.table import Table


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    async def login(self, token):
        if failure := {"refused": discord.LoginFailure, "unreachable": OSError}.get(token):
            raise failure

    async def connect(self):
        print(self.gm_role, *sorted(command.name for command in self.tree.get_commands()))

    monkeypatch.setattr(discord.Client, "login", login)
    monkeypatch.setattr(discord.Client, "connect", connect)
    monkeypatch.setattr(discord.utils, "setup_logging", lambda: None)


@pytest.fixture(scope="module")
def table(live):
    return Table(Client(live.url, checked=False))


@pytest.fixture
def good(live, table):
    return {"discord_token": "made-up", "url": live.url + "/", "token": table.gm.token}


def run(command="discord", **settings):
    names = ("discord_token", "discord_gm_role", "url", "token")
    return CliRunner().invoke(main, command, env={f"HANDHOLD_{name.upper()}": settings.get(name) for name in names})


def one_line(finished):
    assert finished.exit_code == 1
    [line] = finished.output.splitlines()
    return line


@pytest.mark.parametrize(("given", "role"), [(None, "GM"), (" Warden ", "Warden")])
def test_with_good_settings_it_connects(good, given, role):
    finished = run(**good, discord_gm_role=given)
    assert finished.exit_code == 0
    assert finished.output.endswith(f"'The Goblin Fortress'.\n{role} check climb join odds show\n")


@pytest.mark.parametrize("command", ["discord", "mcp"])
def test_a_missing_extra_is_one_line(monkeypatch, command):
    monkeypatch.setitem(sys.modules, command, None)
    assert f"pip install '.[{command}]'" in one_line(run(command))


@pytest.mark.parametrize("command", ["discord", "mcp"])
def test_all_missing_settings_are_named_in_one_line(command):
    line = one_line(run(command))
    assert all(name in line for name in ("HANDHOLD_URL", "HANDHOLD_TOKEN"))
    assert ("HANDHOLD_DISCORD_TOKEN" in line) == (command == "discord")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"discord_token": " "}, "Set HANDHOLD_DISCORD_TOKEN to the bot's token from Discord."),
        ({"discord_token": "refused"}, "Discord refused HANDHOLD_DISCORD_TOKEN."),
        ({"discord_token": "unreachable"}, "Cannot reach Discord."),
        ({"url": "127.0.0.1:8000"}, "HANDHOLD_URL must be an address"),
        ({"token": "hh_wrong"}, "does not know HANDHOLD_TOKEN"),
        ({"token": "hh_two\nlines"}, "HANDHOLD_TOKEN has a space"),
    ],
)
def test_a_bad_setting_is_one_line_without_a_token(good, change, words):
    line = one_line(run(**good | change))
    assert words in line
    assert "hh_" not in line


def test_a_players_token_and_a_wrong_address_are_one_line_each(good, live, table):
    assert "must be a GM's token" in one_line(run(**good | {"token": table.player.token}))
    assert "No Handhold service answers" in one_line(run(**good | {"url": live.url + "/elsewhere"}))
