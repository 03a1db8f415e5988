import re

import discord
import pytest

from handhold.bots.discord.board import redraw
from handhold.bots.discord.feed import catch_up
from handhold.bots.discord.text import clip, escape, fit
from handhold.bots.service import Refusal
from tests.bots.room import ANN, WALL, eventually, labels, listed, reply, told

pytestmark = pytest.mark.anyio

HOSTILE = [
    "@everyone @here <@1234567890123456789> <@&1234567890123456789> <#1> ",
    "[a](_b_) [free gold](https://example.com/gold) discord.gg/gold ",
    "*_~|`\\",
    "<",
    "\U0001f9d7",
    "# big\n> quoted\n",
]


def is_inert(text):
    unescaped = re.sub(r"\\.", "", text)
    live = r"@everyone|@here|<@|://|discord\.gg/|[_~|`]|\]\(|<[#t:]|^[#>]"
    return not re.search(live, unescaped, re.MULTILINE)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("handhold.bots.discord.feed.PAUSE_SECONDS", 0)


async def test_a_turn_played_elsewhere_edits_the_message(room):
    await room.start()
    before = room.board.id
    async with room.following():
        # The first is seen in catching up, and the second can only come by the feed.
        for name in ("Ann", "Bo"):
            room.elsewhere("turns", character_id=name)
            await eventually(lambda name=name: f"{name} rolls" in room.board.content)
    assert [message.id for message in room.messages] == [before]
    await room.press(room.bo, "Bo: Climb a round")
    assert room.climb["climbers"][1]["rounds"] == 2


def edits(room):
    return sum(each.method in ("PATCH", "POST") and "/messages" in each.path for each in room.env.http_requests)


async def test_catching_up_edits_a_message_only_if_it_is_behind(room):
    await room.start()
    await room.press(room.ann, "Play a round")
    before = edits(room)
    await catch_up(room.env.bot)
    assert (edits(room), room.board.content[:17]) == (before, "**1 round goes by")
    room.elsewhere("withdrawals", character_id="Ann")
    for _ in range(2):
        await catch_up(room.env.bot)
    assert (edits(room), "1 withdrawn" in room.standings) == (before + 1, True)


async def test_a_message_that_cannot_be_read_catches_up_too(room):
    await room.start()
    room.env.inject_error("GET", "/channels/*/messages/*", status=403, times=None)
    room.elsewhere("withdrawals", character_id="Ann")
    await catch_up(room.env.bot)
    assert "1 withdrawn" in room.standings


async def test_a_fast_forward_from_elsewhere_is_told_by_its_digest_and_undone_whole(room):
    await room.start()

    async def fast_forward():
        played = room.elsewhere("rounds", until="end", max_rounds=2, render=["discord"])["result"]
        await eventually(lambda: room.board.content == played["rendered"]["discord"])

    async with room.following():
        # The first is seen in catching up, and the second can only come by the feed.
        await fast_forward()
        before = room.climb["climbers"]
        await fast_forward()
    await room.pick(room.gina, "The whole climb", "Undo")
    assert [each["state"] for each in room.climb["climbers"]] == [each["state"] for each in before]


async def test_conditions_and_why_nothing_is_suggested_are_shown_and_hints_go_to_a_gm_alone(room):
    await room.start()
    room.elsewhere("adjustments", text="Rain", harder_by=25)
    await room.slash(room.ann, "show")
    menu = room.menu
    assert room.notes == {"Conditions": "; ".join(menu["conditions"]), "Next": menu["why_none"]}
    assert menu["hints"][0] in told(await room.press(room.gina, "More"))
    assert menu["hints"][0] not in told(await room.press(room.bo, "More")) + str(room.board.embeds[0].to_dict())


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 30046), (400, 50083)])
async def test_when_an_edit_fails_the_result_comes_in_a_new_message(room, status, code):
    await room.start()
    old = room.board.id
    room.env.inject_error("PATCH", f"/channels/*/messages/{old}", status=status, code=code, times=None)
    await room.press(room.bo, "Bo: Climb a round")
    [message] = room.messages
    assert (message.id != old, "Bo rolls" in message.content) == (True, True)
    await room.press(room.ann, "Play a round")
    assert [each["rounds"] for each in room.climb["climbers"]] == [1, 2]


async def test_a_long_wait_to_edit_is_not_waited_out(room, monkeypatch):
    await room.start()
    old, edit = room.board.id, discord.PartialMessage.edit

    async def limited(message, **changes):
        # SimCord stands in for the part of discord.py that raises this.
        if message.id == old:
            raise discord.RateLimited(600)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", limited)
    await room.press(room.bo, "Bo: Climb a round")
    assert (room.board.id != old, "Bo rolls" in room.board.content) == (True, True)


async def test_when_nothing_can_be_drawn_the_result_comes_as_a_follow_up(room):
    await room.start()
    room.env.inject_error("*", "/channels/*", status=403, times=None)
    await room.press(room.bo, "Bo: Climb a round")
    assert "Bo rolls" in room.messages[-1].content
    await room.slash(room.cy, "join", name="Cy", st=10)
    assert room.messages[-1].content.startswith("**Cy joins the climb.")


async def test_the_feed_leaves_a_digest_alone_and_gets_past_a_channel_that_it_has_lost(room):
    await room.start()
    lost = room.guild.create_text_channel("lost")
    async with room.following():
        room.elsewhere("turns", character_id="Ann")
        await eventually(lambda: "Ann rolls" in room.board.content)
        await room.press(room.ann, "Play a round")
        room.table.climb(channel=f"discord:{lost.id}")
        await room.cy.slash(lost, "show")
        path = f"/channels/{lost.id}/messages"
        room.env.inject_error("*", path + "*", status=403, times=None)
        for _ in range(2):
            seen = len(room.env.http_requests)
            room.elsewhere("turns")
            await eventually(lambda seen=seen: any(path in each.path for each in room.env.http_requests[seen:]))
    assert room.board.content.startswith("**1 round goes by")


async def test_a_hidden_climb_is_not_shown_or_played(room):
    await room.start()
    before = room.standings
    room.table.gm.patch(f"/v1/climbs/{room.climb['id']}", {"hidden": True})
    assert told(await room.press(room.bo, "Bo: Climb a round")) == "The GM has hidden this climb."
    room.elsewhere("withdrawals", character_id="Ann")
    with pytest.raises(Refusal):
        await redraw(room.env.bot, room.climb["id"], "A secret")
    for label in ("Bo: Climb a round", "Next", "More"):
        assert told(await room.press(room.gina, label)) == "The GM has hidden this climb."
    assert room.events[-1]["action"] == "withdrawals"
    assert "There is no climb" in told(await room.slash(room.bo, "odds"))
    assert (room.standings, room.board.content) == (before, "")


async def test_a_deleted_climbs_button_says_so(room):
    await room.start()
    room.table.gm.delete(path := f"/v1/climbs/{room.climb['id']}")
    detail = room.table.gm.get(path, 404)["detail"]
    assert told(await room.press(room.bo, "Bo: Climb a round")) == detail


async def test_a_deleted_message_comes_back_with_the_next_result(room):
    await room.start()
    await room.board.delete()
    await catch_up(room.env.bot)
    assert room.messages == []
    assert "You have joined" in told(await room.slash(room.cy, "join", st=10))
    assert "cy: Climb a round" in labels(room.board)


async def test_a_missing_permission_is_named(room):
    closed = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed[room.ann] = discord.PermissionOverwrite(send_messages=True)
    channel = room.guild.create_text_channel("closed", overwrites=closed)
    preview = await room.ann.slash(channel, "climb", **WALL, **ANN)
    await room.ann.click(reply(preview), label="Start the climb")
    assert told(preview).startswith("The bot needs the View Channel, Send Messages and Embed Links permissions here.")


@pytest.mark.parametrize("kind", [discord.ChannelType.private_thread, discord.ChannelType.public_thread])
async def test_the_advice_for_a_thread_is_to_add_the_bot_if_it_is_private(room, kind):
    made = await room.env.bot.get_channel(room.channel.id).create_thread(name="aside", type=kind)
    await made.add_user(discord.Object(room.ann.id))
    room.table.climb(channel=f"discord:{made.id}")
    room.env.inject_error("POST", f"/channels/{made.id}/messages", status=403, code=50001)
    advice = told(await room.ann.slash(room.channel.threads[0], "show"))
    assert "Send Messages in Threads" in advice
    assert advice.startswith("Add the bot to this private thread") == (kind is discord.ChannelType.private_thread)


async def test_twenty_long_and_hostile_names_all_show_and_can_all_play(room):
    names = [(HOSTILE[number % len(HOSTILE)] * 100)[:97] + f"{number:03}" for number in range(20)]
    wall = room.table.gm.post("/v1/obstacles", {"name": names[1], "cp": {"preset": "stone_wall", "height_ft": 20}})
    await room.set_up(room.gina, obstacle=wall["id"], name=names[0], st=20, climbing=14)
    shown = [room.board.content]
    for name in names[1:-1]:
        room.elsewhere("entries", climber={"name": name, "st": 10, "climbing": 10})
    await room.slash(room.bo, "join", name=names[-1], st=10, climbing=10)
    assert "at most 20" in told(await room.slash(room.cy, "join", st=10))
    shown += [room.board.content, told(await room.slash(room.cy, "join", name=names[1], st=10))]
    shown += [told(await room.slash(room.cy, "odds")), room.standings, room.board.embeds[0].fields[0].value]
    assert room.standings.count("is at the start") == 20
    assert sum(label.endswith("Climb a round") for label in labels(room.board)) == 20

    more = await room.press(room.gina, "More")
    assert sum(len(message.components) for message in [more.response, *more.followups]) == 21
    await room.pick(room.bo, next(iter(listed(await room.press(room.bo, "More")))), "Climb a round")
    assert room.climb["climbers"][19]["rounds"] == 1
    await room.pick(room.gina, "The whole climb", "Play")
    assert len(room.standings.splitlines()) == 21
    assert [text for text in [*shown, room.board.content, room.standings] if not is_inert(text)] == []


@pytest.mark.parametrize("name", HOSTILE[:3] + HOSTILE[5:])
def test_escaping_makes_a_name_inert(name):
    assert (is_inert(name), is_inert(escape(name))) == (False, True)


def test_text_is_cut_between_characters_and_between_lines():
    assert clip("a\U0001f9d7\U0001f9d7", 3) == "a\u2026"
    assert fit("one", "", "two\nthree", limit=10) == "one\ntwo\n\u2026"
