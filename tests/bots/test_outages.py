import asyncio
from types import SimpleNamespace

import aiohttp
import pytest

from handhold.bots.discord import feed, records
from tests.bots.room import ANN, BO, WALL, eventually, open_room, told
from tests.support.client import Client
from tests.support.table import Table

pytestmark = pytest.mark.anyio

USES = [
    lambda room: room.slash(room.ann, "climb", **WALL, **ANN),
    lambda room: room.slash(room.cy, "join", **BO | {"name": "Cy"}),
    lambda room: room.slash(room.ann, "odds"),
    lambda room: room.slash(room.ann, "show"),
    lambda room: room.slash(room.ann, "check", strength=10, dexterity=10),
    lambda room: room.press(room.ann, "More"),
    lambda room: room.press(room.ann, "Ann: Climb a round"),
]


async def test_everything_is_deferred_before_the_service_is_asked(room, monkeypatch):
    await room.start()
    answered, request = [], aiohttp.ClientSession.request

    def noting(session, *arguments, **options):
        answered.append([each.json["type"] for each in room.env.http_requests[seen:] if "/callback" in each.path])
        return request(session, *arguments, **options)

    monkeypatch.setattr(aiohttp.ClientSession, "request", noting)
    for use in USES:
        seen = len(room.env.http_requests)
        answered.clear()
        await use(room)
        # These are Discord's numbers for a deferred message and a deferred edit.
        assert answered[0] in ([5], [6])


async def test_suggestions_do_not_wait_for_a_slow_service(monkeypatch):
    assert records.PATIENCE_SECONDS < 3
    monkeypatch.setattr(records, "PATIENCE_SECONDS", 0.05)
    # SimCord stops its clock while the bot is waiting, so the callback is called without it.
    silent = SimpleNamespace(get_all=lambda _: asyncio.Event().wait())
    interaction = SimpleNamespace(client=SimpleNamespace(service=silent), user=None, guild=None)
    assert await asyncio.wait_for(records.suggest("character", "cp")(interaction, ""), 30) == []


async def test_an_outage_is_told_to_that_user_alone_and_the_bot_outlives_it(launch, new_url, monkeypatch, caplog):
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.1)
    server = launch(database := new_url("sqlite")).wait()
    async with open_room(Table(Client(server.url, checked=False))) as room:
        await room.start()
        before = [(message.id, message.content) for message in room.messages]
        async with room.following():
            server.kill()
            for use in USES:
                assert told(await use(room)).startswith("The Handhold service is not answering.")
            assert await room.gina.autocomplete(room.channel, "climb", "obstacle", "") == []
            assert [(message.id, message.content) for message in room.messages] == before

            launch(database, port=server.port).wait()
            room.elsewhere("turns", character_id="Bo")
            await eventually(lambda: "Bo rolls" in room.board.content)
    assert "Cannot follow the campaign" in caplog.text
    assert room.table.gm.token not in caplog.text
