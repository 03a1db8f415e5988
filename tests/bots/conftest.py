import socket

import pytest

from tests.bots.room import open_room
from tests.support.client import Client
from tests.support.new_action import extended  # noqa: F401
from tests.support.table import Table


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def only_this_machine(monkeypatch):
    """SimCord replaces discord.py's transport. Should it ever miss a call, no name of Discord's is looked up."""
    look_up = socket.getaddrinfo

    def local_only(host, *arguments, **options):
        assert host in ("127.0.0.1", "localhost"), f"A test tried to reach {host}."
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", local_only)


@pytest.fixture
async def room(live):
    async with open_room(Table(Client(live.url, checked=False))) as opened:
        yield opened
